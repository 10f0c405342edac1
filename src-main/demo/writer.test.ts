import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { play, SEEDED } from '../testing/arbitrary.ts';
import { repaired } from '../testing/doctor.ts';
import {
  collectBytes,
  healthyPlay,
  readDemo,
  specOf,
  toRecording,
  writeDemo,
} from '../testing/episodes.ts';
import { storeAsUnity } from '../testing/unity-files.ts';
import { sourceOf } from './byte-source.ts';
import { proto } from './messages.ts';
import { End, Missing } from './model.ts';
import { surveyDemo } from './survey.ts';
import { DemoWriter } from './writer.ts';
import protobuf from 'protobufjs/minimal.js';

/** Through the generated decoder, which shares nothing with the writer. */
function recordsOf(bytes) {
  const reader = protobuf.Reader.create(bytes.subarray(33));
  proto.BrainParametersProto.decodeDelimited(reader);
  const records = [];
  while (reader.pos < reader.len)
    records.push(proto.AgentInfoActionPairProto.decodeDelimited(reader));
  return records;
}

describe('writing', () => {
  it('gives back the same model when read, whatever the chunk size', () => {
    fc.assert(
      fc.property(play, fc.integer({ min: 1, max: 9 }), ({ spec, episodes }, chunkFrames) => {
        expect(readDemo(writeDemo(toRecording(spec, episodes, chunkFrames)))).toEqual({
          spec,
          episodes,
        });
      }),
      SEEDED,
    );
  });

  it.each([1, 3])('changes nothing the second time, with actions times %i', (scale) => {
    fc.assert(
      fc.property(play, ({ spec, episodes }) => {
        const once = repaired(storeAsUnity(spec, episodes), {}, scale);
        expect(repaired(once, {}, scale)).toEqual(once);
      }),
      SEEDED,
    );
  });

  const spec = specOf({ continuous: 1, branches: [3] });
  const frames = [
    { observations: [[1, 2, 3]], reward: 0, action: [0.25, -1] },
    { observations: [[1, 2, 3]], reward: 0, missing: Missing.Observation | Missing.Reward },
  ];
  const cutOff = [{ frames, end: End.CutOff }];

  it.each([1, 2])(
    'ends a cut-off episode on a record that is done, timed out and repeats the action',
    (chunkFrames) => {
      const bytes = writeDemo(toRecording(spec, cutOff, chunkFrames));
      const [step, terminal] = recordsOf(bytes);
      expect(terminal.agentInfo).toMatchObject({ done: true, maxStepReached: true });
      expect(terminal.actionInfo).toEqual(step.actionInfo);
      expect(readDemo(bytes).episodes).toEqual(cutOff);
    },
  );

  it('scales only continuous actions, and reads them back in true units', () => {
    const bytes = writeDemo(toRecording(spec, cutOff), 3);
    expect(recordsOf(bytes)[0].actionInfo).toMatchObject({
      continuousActions: [0.75],
      discreteActions: [-1],
    });
    expect(readDemo(bytes).episodes).toEqual(cutOff);
  });

  it('shortens a name that would overrun the header, between characters', () => {
    const { chunks } = toRecording(spec, healthyPlay(spec, [200]));
    const bytes = collectBytes((sink) => {
      const writer = new DemoWriter(
        sink,
        spec,
        { pairing: 'recorded', actionScale: 1, source: '' },
        '球'.repeat(40),
      );
      for (const chunk of chunks) writer.write(chunk);
      writer.close();
    });
    expect(surveyDemo(sourceOf(bytes)).preamble).toMatchObject({
      overflowBytes: 0,
      header: { apiVersion: 1, name: '球'.repeat(6), records: 201, episodes: 1 },
    });
  });
});
