import { End, type BehaviorSpec, type Chunk, type Recording } from '../demo/model.ts';
import type { Range } from '../demo/ranges.ts';
import { actionWidth } from '../demo/spec.ts';
import { isIdleAt, Streaks } from '../doctor/streaks.ts';
import type { Operation } from './operations.ts';

/** An operation that picks steps by their action, which takes a pass over the file. */
export type Search = Operation<'cut-idle' | 'cut-choice'>;

/** The steps that each search picks, by {@link searchKey}. One that cannot be made is absent. */
export type Found = Readonly<Record<string, readonly Range[]>>;

export function searchesIn(operations: readonly Operation[]): Search[] {
  return operations.filter((each) => each.op === 'cut-idle' || each.op === 'cut-choice');
}

export function searchKey(search: Search): string {
  return search.op === 'cut-idle' ? `idle ${search.steps}` : `${search.branch}=${search.choice}`;
}

/** Reads the recording once for all the searches, and not at all for none. */
export function searchSteps({ spec, chunks }: Recording, searches: readonly Search[]): Found {
  const possible = searches.filter(
    (search) => search.op === 'cut-idle' || search.branch < spec.actionCounts.discrete,
  );
  const watches = possible.map((search) => ({
    key: searchKey(search),
    holds: testOf(search, spec),
    streaks: new Streaks(search.op === 'cut-idle' ? search.steps : 1),
  }));
  for (const chunk of watches.length > 0 ? chunks : []) {
    for (const { holds, streaks } of watches) {
      for (let row = 0; row < chunk.length; row++) {
        streaks.add(chunk.start + row, chunk.ends[row] === End.None && holds(chunk, row));
      }
    }
  }
  return Object.fromEntries(watches.map(({ key, streaks }) => [key, [...streaks.long]]));
}

function testOf(search: Search, spec: BehaviorSpec): (chunk: Chunk, row: number) => boolean {
  if (search.op === 'cut-idle') return isIdleAt;
  const [width, index] = [actionWidth(spec), spec.actionCounts.continuous + search.branch];
  return ({ actions }, row) => actions[row * width + index] === search.choice;
}
