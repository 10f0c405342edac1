import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { SEEDED } from '../testing/arbitrary.ts';
import { FakeGame } from '../testing/fake-game.ts';
import { UnityLink } from './link.ts';
import { decodeSideData, encodeSideData } from './side-channels.ts';

const hex = (text: string) => Buffer.from(text.replaceAll(' ', ''), 'hex');

function connect(data = {}) {
  const heard = { errors: [], stats: [] };
  const link = new UnityLink(
    {
      onConnect: () => data,
      onStep: async (_, stats) => (heard.stats.push(...stats), new Map()),
      onDisconnect: (error) => heard.errors.push(error?.message),
    },
    0,
  );
  return { heard, game: new FakeGame(link) };
}

describe('the link', () => {
  it.each([
    ['API-13', /ML-Agents 0\.13; Retake records from 0\.14/],
    ['2.0.0', /"2\.0\.0", which Retake does not know/],
  ])('refuses %s by name', async (version, message) => {
    const { game, heard } = connect();
    expect((await game.connect(version)).header.status).toBe(400);
    expect(heard.errors).toEqual([expect.stringMatching(message)]);
  });

  it.each([
    [
      '1.5.0',
      '2c3451e97e4fea11b238784f4387d1f7 08000000 02000000 0000803f 1e894c530f81ea11a9d0822485860400 0d000000 01000000 67 00000000 00000040',
    ],
    [
      '0.15.0',
      '2c3451e97e4fea11b238784f4387d1f7 14000000 00050000 d0020000 05000000 0000803f 3c000000 d0f7cc607e4fea11b238784f4387d1f7 09000000 01000000 67 00000040',
    ],
    [
      'API-14',
      '02000000 14000000 00050000 d0020000 05000000 0000803f 3c000000 01000000 09000000 01000000 67 00000040',
    ],
  ])(
    'sends the time scale and a parameter to %s before its first episode',
    async (version, bytes) => {
      const { game } = connect({ engine: { timeScale: 1 }, parameters: new Map([['g', 2]]) });
      expect(Buffer.from((await game.connect(version)).unityInput.rlInput.sideChannel)).toEqual(
        hex(bytes),
      );
    },
  );

  it('answers a message of terminal entries with an input that is present and empty', async () => {
    const { game } = connect();
    await game.connect();
    expect((await game.step([{ sees: 0, done: true }])).unityInput.rlInput.agentActions).toEqual(
      {},
    );
  });

  it('hears stats, past a channel that it does not know', async () => {
    const { game, heard } = connect();
    await game.connect();
    const unknown = hex(`${'ab'.repeat(16)} 02000000 ffff`);
    await game.step(
      [{ sees: 0 }],
      Buffer.concat([unknown, encodeSideData({ stats: new Map([['Score', 4]]) }, 'current')]),
    );
    expect(heard.stats).toEqual([['Score', 4]]);
  });

  it('keeps the frames before any garbage in a side channel', () => {
    const good = encodeSideData({ parameters: new Map([['g', 2]]) }, 'current');
    fc.assert(
      fc.property(fc.uint8Array(), (garbage) => {
        expect(
          decodeSideData(Buffer.concat([good, good.subarray(0, 16), garbage])).parameters.get('g'),
        ).toBe(2);
      }),
      SEEDED,
    );
  });
});
