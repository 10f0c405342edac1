import { describe, expect, it } from 'vitest';
import { healthyPlay, png, specOf, toRecording, writeDemo } from '../testing/episodes.ts';
import { storeAsUnity } from '../testing/unity-files.ts';
import { sourceOf } from './byte-source.ts';
import { surveyDemo } from './survey.ts';

const spec = specOf();
const demo = Buffer.from(storeAsUnity(spec, healthyPlay(spec, [9, 9])));
const own = Buffer.from(writeDemo(toRecording(spec, healthyPlay(spec, [2]))));
const STAMP_VERSION = own.indexOf(Uint8Array.of(0xc2, 0x3e)) + 4;

describe('naming what cannot be repaired', () => {
  it.each([
    ['empty-file', '', /Record again/],
    [
      'git-lfs-pointer',
      'version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12\n',
      /git lfs pull/,
    ],
    [
      'meta-file',
      '\ufefffileFormatVersion: 2\r\nguid: 7f11f35191533404c9957443a681aaee\r\n',
      /\.demo file beside/,
    ],
    ['not-a-demo', png(8, 8, 7), /a PNG image/],
    [
      'not-a-demo',
      'behaviors:\n  Walker:\n    trainer_type: ppo\n    max_steps: 1000\n',
      /a text file/,
    ],
    ['not-a-demo', Buffer.alloc(5000), /not an ML-Agents/],
    ['header-only', demo.subarray(0, 9), /only a header/],
    ['header-only', demo.subarray(0, 40), /only a header/],
    [
      'line-ending-damage',
      Buffer.from(demo.toString('latin1').replaceAll('\n', '\r\n'), 'latin1'),
      /\.gitattributes/,
    ],
    ['line-ending-damage', Buffer.from(demo.toString('utf8')), /binary mode/],
    ['damaged-start', Buffer.from(demo).fill(0xff, 34, 40), /backup/],
    ['newer-format', Buffer.from(own).fill(9, STAMP_VERSION, STAMP_VERSION + 1), /Update Retake/],
  ])('%s', (code, content, advice) => {
    expect(() => surveyDemo(sourceOf(Buffer.from(content)))).toThrow(
      expect.objectContaining({ code, message: expect.stringMatching(advice) }),
    );
  });
});
