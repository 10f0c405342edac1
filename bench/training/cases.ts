import type { GameName } from '../../src-main/sandbox/names.ts';

/** What is trained on: the file as Unity stores it, Retake's export, or that with a stock config. */
export type Arm = 'raw' | 'export' | 'stock';

export interface Case {
  readonly id: string;
  readonly title: string;
  readonly game: GameName;
  readonly records: number;
  readonly steps: number;
  readonly arms: readonly Arm[];
  /** Whether the expert plays as a person would. */
  readonly hasHabits?: boolean;
  readonly exportFlags?: readonly string[];
  /** Whether the trainer is kept from seeing the game's own reward. */
  readonly hidesReward?: boolean;
}

const BOTH = { records: 3000, steps: 30_000, arms: ['raw', 'export'] } as const;

export const SEEDS = [1, 2, 3] as const;

export const CASES: readonly Case[] = [
  { ...BOTH, id: 'ball', title: 'Ball', game: 'ball', arms: ['raw', 'export', 'stock'] },
  { ...BOTH, id: 'maze', title: 'Maze', game: 'maze' },
  { ...BOTH, id: 'habits', title: "Ball, a person's habits", game: 'ball', hasHabits: true },
  { ...BOTH, id: 'short', title: 'Ball, 200 steps of demo', game: 'ball', records: 200 },
  { ...BOTH, id: 'catcher', title: 'Catcher', game: 'catcher', steps: 20_000 },
  { ...BOTH, id: 'tag', title: 'Tag', game: 'tag', steps: 20_000 },
  {
    ...BOTH,
    id: 'sac',
    title: 'Ball, SAC',
    game: 'ball',
    steps: 20_000,
    exportFlags: ['--trainer', 'sac'],
  },
  {
    ...BOTH,
    id: 'gail',
    title: 'Ball, GAIL alone',
    game: 'ball',
    steps: 150_000,
    exportFlags: ['--method', 'gail'],
    hidesReward: true,
  },
];
