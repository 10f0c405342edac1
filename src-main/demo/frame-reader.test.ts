import protobuf from 'protobufjs/minimal.js';
import { describe, expect, it } from 'vitest';
import { imageSensor, vectorSensor } from '../sandbox/game.ts';
import {
  healthyPlay,
  pairsOf,
  readDemo,
  specOf,
  toEpisodes,
  type PlainEpisode,
} from '../testing/episodes.ts';
import { RELEASES, storeAsUnity, storedParts } from '../testing/unity-files.ts';
import { sourceOf } from './byte-source.ts';
import { FrameReader } from './frame-reader.ts';
import { End, Missing } from './model.ts';
import { surveyDemo } from './survey.ts';

const spec = specOf();
const [first, second, third] = healthyPlay(spec, [4, 3, 5]);
const play: PlainEpisode[] = [
  first,
  { ...second, end: End.Truncated },
  { ...third, end: End.CutOff },
];
const read = (release) => readDemo(storeAsUnity(spec, play, { release })).episodes;
const returns = (episodes) =>
  episodes.map(({ frames }) => frames.reduce((sum, { reward }) => sum + reward, 0));

describe("reading Unity's recordings", () => {
  it('gives back the very play that a current release recorded', () => {
    expect(read('1.1')).toEqual(play);
  });

  it.each(['0.10', '0.11', '0.12', '0.13', '0.15', '0.20'])(
    'keeps every step of %s, and marks the final observations that it never stored',
    (release) => {
      const episodes = read(release);
      expect(pairsOf(episodes)).toEqual(pairsOf(play));
      expect(episodes.map(({ end }) => end)).toEqual(play.map(({ end }) => end));
      expect(returns(episodes)).toEqual(returns(play));
      expect(episodes.map(({ frames }) => frames.at(-1).missing)).toEqual([
        Missing.Observation,
        Missing.Observation,
        undefined,
      ]);
    },
  );

  it.each(['0.8', '0.16'])(
    'ends episodes a step early where %s lost the last action, with whole returns',
    (release) => {
      const episodes = read(release);
      const shortened = play.map(({ frames, end }) => ({
        end,
        frames: end === End.CutOff ? frames : frames.slice(0, -1),
      }));
      expect(pairsOf(episodes)).toEqual(pairsOf(shortened));
      expect(returns(episodes)).toEqual(returns(play));
      expect(episodes.map(({ end }) => end)).toEqual(play.map(({ end }) => end));
    },
  );

  it('finds the episodes of 0.14.0 by their ids, and invents no last action or reward', () => {
    expect(read('0.14.0')).toEqual(
      play.map(({ frames, end }) => {
        const kept = end === End.CutOff ? frames : frames.slice(0, -1);
        return {
          end: End.CutOff,
          frames: [...kept.slice(0, -1), { ...kept.at(-1), action: undefined }],
        };
      }),
    );
  });

  it.each(RELEASES)('reads discrete actions and masks from %s', (release) => {
    const discrete = specOf({ branches: [3, 4] });
    const [episode] = healthyPlay(discrete, [6]);
    const frames = episode.frames.map((frame) => ({ ...frame, mask: [1, 0, 0, 1, 0, 0, 0] }));
    const demo = readDemo(storeAsUnity(discrete, [{ frames, end: End.CutOff }], { release }));
    expect(demo.spec.actions).toEqual(discrete.actions);
    expect(demo.episodes).toEqual([{ frames, end: End.CutOff }]);
  });

  it.each(['0.10', '0.11', '0.12'])(
    "puts the camera of %s before the vector, with the picture's own size",
    (release) => {
      const camera = { ...imageSensor('', 1), shape: [4, 6, 3], layout: 'hwc' as const };
      const visual = specOf({ continuous: 1 }, [camera, vectorSensor(2)]);
      const episodes = healthyPlay(visual, [3]).map((episode) => ({ ...episode, end: End.CutOff }));
      const demo = readDemo(storeAsUnity(visual, episodes, { release }));
      expect(demo.spec.sensors).toMatchObject([
        { shape: [4, 6, 3], layout: 'hwc' },
        { shape: [2] },
      ]);
      expect(pairsOf(demo.episodes)).toEqual(pairsOf(episodes));
    },
  );

  it('accepts repeated numbers that a writer did not pack', () => {
    const record = (value: number) => {
      const writer = protobuf.Writer.create()
        .fork()
        .uint32(0x0a)
        .fork()
        .uint32(0x6a)
        .fork()
        .uint32(0x08)
        .int32(3);
      writer.uint32(0x22).fork();
      for (const item of [value, 2, 3]) writer.uint32(0x0d).float(item);
      return writer
        .ldelim()
        .ldelim()
        .ldelim()
        .uint32(0x12)
        .fork()
        .uint32(0x35)
        .float(value)
        .uint32(0x35)
        .float(1)
        .ldelim()
        .ldelim()
        .finish();
    };
    const [preamble] = storedParts(spec, play, { closing: 'crashed' });
    const { episodes } = readDemo(Buffer.concat([preamble, record(0.25), record(0.5)]));
    expect(pairsOf(episodes)).toEqual([{ observations: [[0.25, 2, 3]], action: [0.5, 1] }]);
  });

  it.each(['0.12', '1.1'] as const)(
    'reads the same chunk from its bookmark as in passing (%s)',
    (release) => {
      const source = sourceOf(
        storeAsUnity(spec, healthyPlay(spec, [4095, 1, 1, 5000, 3000]), { release }),
      );
      const { plan } = surveyDemo(source);
      const reader = new FrameReader(source, plan);
      let count = 0;
      for (
        let bookmark = reader.bookmark, chunk;
        (chunk = reader.nextChunk());
        bookmark = reader.bookmark, count++
      ) {
        expect(new FrameReader(source, plan, bookmark).nextChunk()).toEqual(chunk);
      }
      expect(count).toBeGreaterThan(2);
      expect(toEpisodes({ chunks: new FrameReader(source, plan) }).length).toBeGreaterThan(3);
    },
  );
});
