import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { actionsIn, FakeGame } from '../testing/fake-game.ts';
import { defaultScheme } from './bindings.ts';
import { idleDriver } from './drivers.ts';
import { PersonPilot } from './person-pilot.ts';
import { Session } from './session.ts';

const RESET = 1;

async function play({
  actions = { continuous: 1, branches: [] },
  scheme = undefined,
  version = undefined,
  ...options
} = {}) {
  const pilot = new PersonPilot(
    {
      pace: { kind: 'live' },
      countdownSeconds: 0,
      others: idleDriver,
      savesOthers: false,
      ...options,
    },
    {
      schemeFor: (spec) => ({ ...defaultScheme(spec), ...scheme }),
      onView: () => undefined,
      onChange: () => undefined,
      onRetake: (entry) => session.recorder.discardTake(entry),
    },
  );
  const session = new Session({ append: () => undefined, sync: () => undefined }, pilot, {
    seed: 0,
  });
  onTestFinished(() => session.end());
  const game = new FakeGame(session.link, actions);
  await game.connect(version);
  const decide = async (...entries) =>
    actionsIn(
      await game.step((entries.length ? entries : [{}]).map((entry) => ({ sees: 0, ...entry }))),
    );
  return { pilot, session, game, decide };
}

/** Whether a reply is still held after all that was ready to run has run. */
const isHeld = (reply) =>
  Promise.race([reply.then(() => false), new Promise((resolve) => setImmediate(resolve, true))]);

describe('controls', () => {
  it('counts a tap between two decisions, once', async () => {
    const { pilot, decide } = await play();
    pilot.setInput({ 'key:KeyD': 1 });
    pilot.setInput({});
    expect([await decide(), await decide()]).toEqual([[[1]], [[0]]]);
  });

  it.each([
    ['hold', [1, 1, 0, 1]],
    ['press', [1, 0, 0, 1]],
    ['toggle', [1, 1, 1, 0]],
  ])('%s', async (mode, expected) => {
    const { pilot, decide } = await play({
      scheme: { bindings: [{ control: 'mouse:0', action: 0, value: 1, mode }] },
    });
    const values = [];
    for (const level of [1, 1, 0, 1]) {
      pilot.setInput(level ? { 'mouse:0': level } : {});
      values.push((await decide())[0][0]);
    }
    expect(values).toEqual(expected);
  });

  it('lets go of everything when the focus is lost', async () => {
    const { pilot, decide } = await play();
    pilot.setInput({ 'key:KeyA': 1 });
    pilot.setInput(undefined);
    expect(await decide()).toEqual([[0]]);
  });

  it('rescales a stick past its dead zone, and smooths it', async () => {
    const { pilot, decide } = await play({ scheme: { deadZone: 0.25, smoothing: 0.5 } });
    pilot.setInput({ 'pad:axis0+': 0.2 });
    expect(await decide()).toEqual([[0]]);
    pilot.setInput({ 'pad:axis0-': 0.625 });
    expect([await decide(), await decide()]).toEqual([[[-0.25]], [[-0.375]]]);
  });

  it('gives a branch to the newest key that its mask allows', async () => {
    const { pilot, decide } = await play({ actions: { continuous: 0, branches: [3] } });
    pilot.setInput({ 'key:KeyS': 1 });
    pilot.setInput({ 'key:KeyS': 1, 'key:KeyW': 1 });
    expect(await decide()).toEqual([[1]]);
    expect(await decide({ actionMask: [false, true, false] })).toEqual([[2]]);
    pilot.setInput({});
    expect(await decide({ actionMask: [true, true, false] })).toEqual([[2]]);
  });
});

describe('pacing', () => {
  it('holds the reply for a pause, and only then', async () => {
    const { pilot, decide } = await play();
    expect(await isHeld(decide())).toBe(false);
    pilot.pause();
    const reply = decide();
    expect(await isHeld(reply)).toBe(true);
    pilot.resume();
    expect(await reply).toEqual([[0]]);
  });

  it("waits for a press at the person's turn, and at nobody else's", async () => {
    const { pilot, decide } = await play({ pace: { kind: 'turns' } });
    const reply = decide({ id: 0 });
    expect(await isHeld(reply)).toBe(true);
    pilot.setInput({ 'key:KeyA': 1 });
    expect(await reply).toEqual([[-1]]);
    expect(await isHeld(decide({ id: 1 }))).toBe(false);
  });

  it('saves nothing of a countdown, and then restarts the game', async () => {
    vi.useFakeTimers({ toFake: ['performance'] });
    onTestFinished(() => vi.useRealTimers());
    const { game, session, decide } = await play({ countdownSeconds: 3 });
    await decide();
    await decide();
    vi.advanceTimersByTime(3000);
    expect((await game.step([{ sees: 0 }])).unityInput.rlInput.command).toBe(RESET);
    expect(session.recorder.counts.steps).toBe(0);
  });

  it('takes a pause that was asked for before play began', async () => {
    const { pilot, session, game, decide } = await play();
    session.link.onClose(game.peer);
    pilot.pause();
    await game.connect();
    expect([pilot.phase, await isHeld(decide())]).toEqual(['paused', true]);
  });

  it('throws away the take in progress on a retake', async () => {
    const { pilot, game, session, decide } = await play();
    await decide();
    await decide();
    pilot.retake();
    expect((await game.step([{ sees: 0 }])).unityInput.rlInput.command).toBe(RESET);
    expect(session.recorder.recent).toMatchObject([{ isKept: false }]);
    expect(session.recorder.counts.steps).toBe(0);
  });
});

describe('among other agents', () => {
  const RIGHT = { 'key:KeyD': 1 };

  it.each([
    [false, 1],
    [true, 2],
  ])('with savesOthers %s, saves %i of two agents', async (savesOthers, steps) => {
    const { session, decide } = await play({ savesOthers });
    await decide({ id: 0 }, { id: 1 });
    await decide({ id: 0 }, { id: 1 });
    expect(session.recorder.counts.steps).toBe(steps);
  });

  it('drives the chosen agent in whatever order they come, and mirrors on request', async () => {
    const { pilot, decide } = await play();
    await decide({ id: 5 }, { id: 6 });
    pilot.takeSeat(2, false);
    pilot.setInput(RIGHT);
    expect(await decide({ id: 6 }, { id: 5 })).toEqual([[1], [0]]);

    const mirrored = await play({ others: 'mirror' });
    mirrored.pilot.setInput(RIGHT);
    expect(await mirrored.decide({ id: 5 }, { id: 6 })).toEqual([[1], [1]]);
  });

  it('shakes an agent to show it, and saves none of that', async () => {
    const { pilot, session, decide } = await play();
    vi.useFakeTimers({ toFake: ['performance'] });
    onTestFinished(() => vi.useRealTimers());
    pilot.takeSeat(2, true);
    await decide({ id: 0 }, { id: 1 });
    expect((await decide({ id: 0 }, { id: 1 })).flat().map(Math.abs)).toEqual([0, 1]);
    expect(session.recorder.counts.steps).toBe(0);
  });

  it('follows the agent to its new id', async () => {
    const { pilot, decide } = await play({ version: 'API-14' });
    pilot.setInput(RIGHT);
    await decide({ id: 0 }, { id: 1 });
    expect(await decide({ id: 0, done: true }, { id: 1 }, { id: 2 })).toEqual([[0], [0], [1]]);
  });

  it('goes back to its own agent if the newcomer was another', async () => {
    const { pilot, decide } = await play();
    pilot.setInput(RIGHT);
    await decide({ id: 0 });
    await decide({ id: 0, done: true });
    await decide({ id: 7 });
    expect(await decide({ id: 7 }, { id: 0 })).toEqual([[0], [1]]);
  });
});
