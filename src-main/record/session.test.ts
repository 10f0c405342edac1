import { readFileSync, statSync, truncateSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { End, Missing } from '../demo/model.ts';
import { describeJournal, saveRecording } from '../library/save-recording.ts';
import { SEEDED } from '../testing/arbitrary.ts';
import { pairsOf, readDemo } from '../testing/episodes.ts';
import { actionsIn, FakeGame } from '../testing/fake-game.ts';
import { demosIn, temporaryFolder } from '../testing/folders.ts';
import { autoPilot } from './auto-pilot.ts';
import { Journal } from './journal.ts';
import { Session } from './session.ts';

vi.mock('node:fs', async (original) => {
  const fs = await original();
  return { ...fs, writeSync: vi.fn(fs.writeSync) };
});

/** Answers each observation with its negative, so that a file shows whether the two are aligned. */
const echo = {
  act: (entries) => entries.map(({ record }) => [-record.floatAt(record.slots[0], 0)]),
};

function record(
  options = {},
  { goesOn = false, continues = undefined, folder = temporaryFolder() } = {},
) {
  const journal = new Journal(join(folder, 'journal'), { out: join(folder, 'a.demo'), continues });
  const errors = [];
  let turns = goesOn ? 1 : 0;
  const pilot = {
    ...autoPilot(echo, undefined, (error) => errors.push(error?.message)),
    goesOn: async () => turns-- > 0,
  };
  const session = new Session(journal, pilot, { seed: 0, ...options });
  onTestFinished(() => session.end());
  const read = ({ files }) =>
    Object.fromEntries(
      files.map(({ behavior, path }) => [behavior, readDemo(readFileSync(path)).episodes]),
    );
  const finish = () => {
    session.end();
    journal.close();
    return saveRecording(journal.path);
  };
  return {
    session,
    journal,
    folder,
    errors,
    game: new FakeGame(session.link),
    read,
    finish,
    save: () => read(finish()),
  };
}

const WALKER = 'Walker?team=0';
const seen = (episodes) =>
  episodes.map(({ frames }) => frames.map(({ observations }) => observations[0][0]));

describe('recording many agents', () => {
  const event = fc.record({
    agent: fc.nat(4),
    kind: fc.constantFrom('decides', 'decides', 'decides', 'ends', 'times out'),
    reward: fc.integer({ min: -3, max: 3 }),
  });
  const schedule = fc.array(fc.array(event, { minLength: 1, maxLength: 6 }), { maxLength: 25 });

  it.each(['1.5.0', 'API-14'])('stores what each sent, on any schedule (%s)', async (version) => {
    const isOld = version === 'API-14';
    await fc.assert(
      fc.asyncProperty(schedule, async (messages) => {
        const { game, session, save } = record();
        await game.connect(version);
        const agents = Array.from({ length: 5 }, (_, id) => ({
          id,
          behavior: `B?team=${id % 2}`,
          frames: [],
          hasEnded: false,
        }));
        const expected = { 'B?team=0': [], 'B?team=1': [] };
        let [serial, nextId, total] = [0, 5, 0];

        for (const message of messages) {
          const decided = new Set();
          // An agent decides once a message, after any ends that it has queued.
          const entries = message.flatMap(({ agent: index, kind, reward }) => {
            const agent = agents[index];
            if (decided.has(agent)) return [];
            const done = kind !== 'decides';
            const frame = { observations: [[++serial]], reward };
            if (!done) {
              if (isOld && agent.hasEnded) agent.id = nextId++;
              decided.add(agent);
              agent.frames.push({ ...frame, action: [-serial] });
            } else if (agent.frames.length > 0) {
              const frames = [
                ...agent.frames.splice(0),
                { ...frame, ...(isOld && { missing: Missing.Observation }) },
              ];
              expected[agent.behavior].push({
                frames,
                end: kind === 'ends' ? End.Terminated : End.Truncated,
              });
            }
            agent.hasEnded = done;
            total += reward;
            return {
              behavior: agent.behavior,
              id: agent.id,
              sees: serial,
              reward,
              done,
              maxStepReached: kind === 'times out',
            };
          });
          const reply = await game.step(entries);
          for (const behavior of Object.keys(expected)) {
            const answered = entries.filter(
              (entry) => entry.behavior === behavior && (isOld || !entry.done),
            );
            expect(actionsIn(reply, behavior)).toEqual(
              answered.map(({ sees, done }) => [done ? 0 : -sees]),
            );
          }
        }
        for (const { behavior, frames } of agents.filter(({ frames }) => frames.length > 0)) {
          const standIn = {
            observations: frames.at(-1).observations,
            reward: 0,
            missing: Missing.Observation | Missing.Reward,
          };
          expected[behavior].push({ frames: [...frames, standIn], end: End.CutOff });
        }

        const { returns } = session.roster;
        expect(returns.total).toBe(total);
        expect(session.roster.seats.reduce((sum, { totalReturn }) => sum + totalReturn, 0)).toBe(
          total,
        );
        const saved = save();
        const inOrder = (episodes = []) =>
          episodes.toSorted(
            (a, b) => a.frames[0].observations[0][0] - b.frames[0].observations[0][0],
          );
        for (const behavior of Object.keys(expected))
          expect(inOrder(saved[behavior])).toEqual(inOrder(expected[behavior]));
      }),
      { ...SEEDED, numRuns: 60 },
    );
  });

  it('records no step for a decision whose episode ended before the reply', async () => {
    const { game, save } = record();
    await game.connect();
    await game.step([{ sees: 1 }]);
    expect(
      actionsIn(
        await game.step([
          { sees: 2, reward: 1 },
          { sees: 3, reward: 2, done: true },
        ]),
      ),
    ).toEqual([[-2]]);
    expect(save()[WALKER]).toEqual([
      {
        end: End.Terminated,
        frames: [
          { observations: [[1]], reward: 0, action: [-1] },
          { observations: [[3]], reward: 3 },
        ],
      },
    ]);
  });

  it('counts a group reward once, though each member reports it', async () => {
    const { game, session } = record();
    await game.connect();
    await game.step([0, 1].map((id) => ({ id, sees: 0, reward: 1, groupId: 4, groupReward: 5 })));
    expect(session.roster.returns).toEqual({
      total: 2,
      behaviors: [{ name: WALKER, totalReturn: 2 }],
      groups: [{ id: 4, totalReturn: 5 }],
    });
  });
});

describe('stop rules', () => {
  /** Three agents in step, whose episodes all last four steps. */
  async function play(game) {
    await game.connect();
    for (let tick = 0, start = 0; tick < 50; tick++) {
      const ending = tick > start && (tick - start) % 4 === 0;
      const entries = [0, 1, 2].flatMap((id) => [
        ...(ending ? [{ id, sees: tick, done: true, reward: id }] : []),
        { id, sees: tick },
      ]);
      const reply = await game.step(entries);
      if (reply.header.status !== 200) return;
      if (reply.unityInput.rlInput.command === 1) start = tick + 1;
    }
    throw new Error('The recorder never stopped.');
  }

  it.each([
    ['episodes', 4, { episodes: 4, steps: 16 }],
    ['steps', 17, { episodes: 6, steps: 17 }],
    ['steps', 1, { episodes: 1, steps: 1 }],
    ['environment-steps', 6, { episodes: 6, steps: 18 }],
  ])('%s %i', async (unit, count, totals) => {
    const { game, finish } = record({ stopRule: { unit, count } });
    await play(game);
    expect(finish().files).toMatchObject([totals]);
  });

  it('continues the open episodes when going on after a step rule', async () => {
    const { game, save } = record(
      { stopRule: { unit: 'environment-steps', count: 2 } },
      { goesOn: true },
    );
    await play(game);
    expect(seen(save()[WALKER])).toEqual(new Array(3).fill([0, 1, 2, 3, 4]));
  });

  it('starts afresh when going on after an episode rule', async () => {
    const { game, save } = record({ stopRule: { unit: 'episodes', count: 1 } }, { goesOn: true });
    await play(game);
    expect(seen(save()[WALKER])).toEqual([
      [0, 1, 2, 3, 4],
      [5, 6, 7, 8, 9],
    ]);
  });

  it('counts only the steps that a threshold will keep', async () => {
    const { game, finish } = record({ stopRule: { unit: 'steps', count: 8 }, minReturn: 2 });
    await play(game);
    expect(finish().files).toMatchObject([{ steps: 8 }]);
  });

  it('waits for a long episode when it takes a sample', async () => {
    const { game, finish } = record({ stopRule: { unit: 'episodes', count: 2 }, isSample: true });
    await game.connect();
    await game.step([
      { id: 0, sees: 0 },
      { id: 1, sees: 0 },
    ]);
    for (let tick = 1; tick <= 5; tick++) {
      const restarts = [
        { id: 0, sees: tick, done: true },
        { id: 0, sees: tick },
      ];
      await game.step([...restarts, { id: 1, sees: tick, done: tick === 5 }]);
    }
    expect(finish().files).toMatchObject([{ episodes: 2, steps: 1 + 5 }]);
  });

  it('counts only takes that pass the threshold', async () => {
    const { game, finish } = record({ stopRule: { unit: 'episodes', count: 3 }, minReturn: 2 });
    await play(game);
    expect(finish().files).toMatchObject([{ episodes: 3, rewardSum: 6 }]);
  });
});

describe('interruptions', () => {
  async function steps(game, ...values) {
    for (const sees of values) await game.step([{ sees, done: sees % 10 === 9 }]);
  }

  it('goes on in one file when Play is stopped and started again', async () => {
    const { game, session, save } = record();
    await game.connect();
    await steps(game, 1, 2);
    session.link.onClose(game.peer);
    const again = new FakeGame(session.link, undefined, 2);
    await again.connect();
    await steps(again, 11, 19);
    expect((await game.step([{ sees: 3 }])).header.status).toBe(400);
    expect(seen(save()[WALKER])).toEqual([
      [1, 2, 2],
      [11, 19],
    ]);
  });

  it('recovers what was flushed, wherever the journal is torn', async () => {
    const { game, session, journal, folder, read } = record();
    await game.connect();
    await steps(game, 1, 2, 9);
    const afterEpisode = statSync(journal.path).size;
    await steps(game, 11, 12, 13);
    session.recorder.flush();
    const bytes = readFileSync(journal.path);
    for (const size of [afterEpisode, afterEpisode + 2, bytes.length - 1, bytes.length]) {
      const copy = join(folder, 'copy');
      writeFileSync(copy, bytes);
      truncateSync(copy, size);
      expect(seen(read(saveRecording(copy))[WALKER])).toEqual(
        size < bytes.length
          ? [[1, 2, 9]]
          : [
              [1, 2, 9],
              [11, 12, 12],
            ],
      );
    }
    expect(demosIn(folder)).toEqual(['a-2.demo', 'a-3.demo', 'a-4.demo', 'a.demo']);
  });

  it('has written all but the last second, unasked', async () => {
    vi.useFakeTimers({ toFake: ['setInterval'] });
    onTestFinished(() => void vi.useRealTimers());
    const { game, journal } = record();
    await game.connect();
    await steps(game, 1, 2, 3);
    vi.advanceTimersByTime(999);
    expect(describeJournal(journal.path).steps).toBe(2);
  });

  it('leaves no hole in a take when one write fails', async () => {
    const { game, session, save } = record();
    await game.connect();
    await steps(game, 1, 2, 3);
    session.recorder.flush();
    await steps(game, 4, 5);
    vi.mocked(writeSync).mockImplementationOnce(() => {
      throw new Error('The disk is full.');
    });
    expect(() => session.recorder.flush()).toThrow('full');
    await steps(game, 6, 7);
    expect(seen(save()[WALKER])).toEqual([[1, 2, 2]]);
  });

  it('sends the game away, and says why, when its agents disagree in shape', async () => {
    const { game, session, errors } = record();
    await game.connect();
    await steps(game, 1);
    const empty = {
      header: { status: 200 },
      unityOutput: { rlOutput: { agentInfos: { [WALKER]: { value: [new Uint8Array()] } } } },
    };
    expect((await session.link.exchange(empty, game.peer)).header.status).toBe(400);
    expect(errors).toEqual([expect.stringContaining('differ in shape')]);
  });

  it('goes on with an earlier recording, which stays as it is', async () => {
    const first = record();
    await first.game.connect();
    await steps(first.game, 1, 9);
    const [{ path }] = first.finish().files;
    const earlier = readFileSync(path);

    const second = record({}, { continues: path, folder: first.folder });
    await second.game.connect();
    await steps(second.game, 11, 19);
    const episodes = second.save()[WALKER];
    expect(seen(episodes)).toEqual([
      [1, 9],
      [11, 19],
    ]);
    expect(pairsOf(episodes).map(({ action }) => action)).toEqual([[-1], [-11]]);
    expect(readFileSync(path)).toEqual(earlier);
  });

  it('saves the new takes alone if the earlier recording does not fit', async () => {
    const { game, finish } = record({}, { continues: 'assets/samples/Ball expert.demo' });
    await game.connect();
    await steps(game, 1, 9);
    expect(finish()).toMatchObject({
      files: [{ steps: 1 }],
      notes: [expect.stringContaining('observations 8 against 1')],
    });
  });

  it('notices a NaN while the game is still running', async () => {
    const { game, session } = record();
    await game.connect();
    await steps(game, NaN, 2);
    session.recorder.flush();
    expect(session.recorder.doctor.findings()).toMatchObject([{ code: 'non-finite-values' }]);
  });
});
