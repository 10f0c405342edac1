import { python } from './outside.ts';

export interface LoadedDemo {
  error?: string;
  shapes: number[][];
  continuous: number;
  branches: number[];
  /** One per record but the last. `reward` and `done` are those of the record after. */
  rows: { observations: number[][]; action: number[]; reward: number; done: boolean }[];
}

/** What the official ML-Agents loader makes of each file or folder. */
export function loadOfficially(...paths: string[]) {
  return python<LoadedDemo[]>('load_demos.py', paths);
}

/** The rows that are decisions, without those that the loader makes of terminal records. */
export function decisionsOf({ rows }: LoadedDemo) {
  return rows.filter((_, index) => !rows[index - 1]?.done);
}
