import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sourceOf } from '../../src-main/demo/byte-source.ts';
import { FrameReader } from '../../src-main/demo/frame-reader.ts';
import { End } from '../../src-main/demo/model.ts';
import { surveyDemo } from '../../src-main/demo/survey.ts';
import { readDemo } from '../../src-main/testing/episodes.ts';
import { demosIn, temporaryFolder } from '../../src-main/testing/folders.ts';
import { CLI, retake, startRecorder } from '../support/cli.ts';
import { python, TRAINER_ENV } from '../support/outside.ts';

const [A, B] = ['Soccer?team=0', 'Soccer?team=1'];
const decides = (behavior, id, sees, more = {}) => ({
  behavior,
  id,
  sees,
  reward: sees / 4,
  ...more,
});
const ends = (behavior, id, sees, more = {}) =>
  decides(behavior, id, sees, { done: true, ...more });

async function playScript(script) {
  const cwd = temporaryFolder({ 'script.json': JSON.stringify(script) });
  const recorder = await startRecorder(['--out', 'r.demo', '--json'], { cwd });
  const replies = await python('scripted_player.py', [recorder.port, 'script.json'], { cwd });
  const { code, stdout } = await recorder.finished;
  expect(code).toBe(0);

  // What the player was told to do on seeing each value.
  const told = new Map();
  script.messages.forEach((entries, index) => {
    for (const behavior of [A, B]) {
      const asking = entries.filter(
        (entry) => entry.behavior === behavior && (!entry.done || script.version === 'API-14'),
      );
      expect(replies[index][behavior] ?? []).toHaveLength(asking.length);
      asking.forEach(({ sees }, position) => told.set(sees, replies[index][behavior][position]));
    }
  });
  const result = JSON.parse(stdout);
  const episodes = {};
  for (const { behavior, path } of result.files) {
    episodes[behavior] = readDemo(readFileSync(path)).episodes.map(({ frames, end }) => {
      for (const {
        observations: [[sees]],
        action,
        reward,
        missing,
      } of frames) {
        if (action) expect(action).toEqual(told.get(sees));
        if (end !== End.CutOff || !missing) expect(reward).toBe(sees / 4);
      }
      return [end, ...frames.map(({ observations }) => observations[0][0])];
    });
  }
  return { episodes, result };
}

describe.skipIf(!TRAINER_ENV)('a player written on the official message classes', () => {
  it('has every irregular arrival stored as it was sent', async () => {
    const team = { group: 3, groupReward: 2 };
    const { episodes, result } = await playScript({
      version: '1.5.0',
      messages: [
        [decides(A, 0, 1), decides(A, 1, 2)],
        // A second team turns up, and decides off the first one's cycle.
        [decides(B, 2, 3, team)],
        [decides(A, 1, 4), decides(A, 0, 5)],
        // Done and deciding in one message.
        [ends(A, 0, 6), decides(A, 0, 7), decides(B, 2, 8, team)],
        // Terminal entries only, one of them from an agent that never decided.
        [ends(A, 1, 9, { interrupted: true }), ends(B, 9, 10)],
        // Done again before its next decision.
        [ends(A, 1, 11)],
        // One agent vanishes and another spawns.
        [ends(B, 2, 12, team), decides(B, 4, 13), decides(A, 1, 14)],
        [decides(A, 0, 15), ends(B, 4, 16)],
      ],
    });
    expect(episodes).toEqual({
      [A]: [
        [End.Terminated, 1, 5, 6],
        [End.Truncated, 2, 4, 9],
        [End.CutOff, 7, 15, 15],
        [End.CutOff, 14, 14],
      ],
      [B]: [
        [End.Terminated, 3, 8, 12],
        [End.Terminated, 13, 16],
      ],
    });
    expect(result.returns).toEqual({
      total: 34,
      behaviors: [
        { name: A, totalReturn: 18.5 },
        { name: B, totalReturn: 15.5 },
      ],
      groups: [{ id: 3, totalReturn: 6 }],
    });
    const source = sourceOf(readFileSync(result.files[1].path));
    const [chunk] = new FrameReader(source, surveyDemo(source).plan);
    expect([...chunk.groupRewards]).toEqual([2, 2, 2, 0, 0]);
  });

  it('gets placeholders for terminal entries in API-14, whose ids change each episode', async () => {
    const { episodes } = await playScript({
      version: 'API-14',
      messages: [
        [decides(A, 0, 1), decides(A, 1, 2)],
        [ends(A, 0, 3), ends(A, 0, 4), decides(A, 2, 5), decides(A, 1, 6)],
        [ends(A, 1, 7), ends(A, 2, 8)],
      ],
    });
    expect(episodes).toEqual({
      [A]: [
        [End.Terminated, 1, 3],
        [End.Terminated, 2, 6, 7],
        [End.Terminated, 5, 8],
      ],
    });
  });

  it("can send messages past gRPC's usual 4 MiB", async () => {
    const everyone = (make, first) => Array.from({ length: 8 }, (_, id) => make(A, id, first + id));
    const { episodes } = await playScript({
      version: '1.5.0',
      side: 256,
      messages: [everyone(decides, 1), everyone(ends, 11)],
    });
    expect(episodes[A]).toHaveLength(8);
  });
});

describe.skipIf(!TRAINER_ENV)('the official mlagents_envs', () => {
  it.each([
    ['ball', 3, 900],
    ['maze', 3, 300],
    ['catcher', 2, 450],
    ['tag', 4, 1400],
  ])(
    'sees in %s what the recorder saw, given the same seed and actions',
    async (game, agents, steps) => {
      const cwd = temporaryFolder();
      const recorder = await startRecorder(['--out', 'r.demo', '--steps', steps, '--seed', 5], {
        cwd,
      });
      await retake(['sandbox', game, '--port', recorder.port, '--agents', agents]);
      await recorder.finished;

      const command = JSON.stringify([
        process.execPath,
        CLI,
        'sandbox',
        game,
        '--agents',
        String(agents),
      ]);
      const demos = demosIn(cwd).map((name) => join(cwd, name));
      const totals = await python('replay_officially.py', [command, 5, ...demos], {
        isIsolated: true,
      });
      expect(totals.differences).toBe(0);
      expect(totals.frames).toBeGreaterThan(steps);
      expect(totals.ends).toBeGreaterThan(1);
    },
  );
});
