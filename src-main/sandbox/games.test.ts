import { describe, expect, it } from 'vitest';
import { End } from '../demo/model.ts';
import { findingsOf } from '../testing/doctor.ts';
import { collectBytes, readDemo } from '../testing/episodes.ts';
import { GAMES } from './games.ts';
import { recordAsUnity } from './unity-recorder.ts';

const record = (game, options = {}) =>
  collectBytes((sink) => recordAsUnity(game, sink, { records: 700, seed: 1, ...options }));

function meanReturn(bytes) {
  const finished = readDemo(bytes).episodes.filter(({ end }) => end !== End.CutOff);
  return (
    finished.flatMap(({ frames }) => frames).reduce((sum, { reward }) => sum + reward, 0) /
    finished.length
  );
}

describe.each([
  ['ball', 19],
  ['maze', 0.9],
  ['catcher', 14],
  ['tag', 2],
])('%s', (name, goodReturn) => {
  const game = GAMES[name];

  it('is won by its expert, and not by doing nothing', () => {
    const idle = new Array(game.actions.continuous + game.actions.branches.length).fill(0);
    expect(meanReturn(record(game))).toBeGreaterThan(goodReturn);
    expect(meanReturn(record(game, { heuristic: () => idle }))).toBeLessThan(goodReturn / 2);
  });

  it('plays the same from the same seed only', () => {
    expect(record(game, { records: 50 })).toEqual(record(game, { records: 50 }));
    expect(record(game, { records: 50 })).not.toEqual(record(game, { records: 50, seed: 2 }));
  });

  it("is stored with Unity's lateness, and no error", () => {
    const findings = findingsOf(record(game));
    expect(findings).toHaveProperty('late-actions');
    expect(Object.values(findings).filter(({ severity }) => severity === 'error')).toEqual([]);
  });
});
