import { ChunkBuilder } from '../../demo/chunk-builder.ts';
import { End, type Chunk, type Recording } from '../../demo/model.ts';
import { observationWidth } from '../../demo/spec.ts';

/** Bounds a stretch's observations once their PNGs are decoded. */
const MAX_VALUES = 2 ** 19;

/** Consecutive steps of one episode: the frames from `row` to `row + steps`, both included. */
export interface Stretch {
  readonly chunk: Chunk;
  readonly row: number;
  readonly steps: number;
  readonly episode: number;
  /** Within the episode. */
  readonly firstStep: number;
  /** `End.None` unless the last step is the episode's last. */
  readonly end: End;
}

/** Every step once, with the frame that it led to. */
export function* stretchesOf({ spec, chunks }: Recording, firstEpisode = 0): Generator<Stretch> {
  const frameValues = 1 + observationWidth(spec.sensors);
  const maxSteps = Math.ceil(MAX_VALUES / frameValues);
  let episode = firstEpisode;
  let firstStep = 0;
  for (const chunk of withSeams({ spec, chunks })) {
    for (let row = 0; row < chunk.length - 1;) {
      if (chunk.ends[row] !== End.None) {
        row++;
        continue;
      }
      const most = Math.min(maxSteps, chunk.length - 1 - row);
      let steps = 1;
      while (steps < most && chunk.ends[row + steps] === End.None) steps++;
      const end = chunk.ends[row + steps] as End;
      yield { chunk, row, steps, episode, firstStep, end };
      row += steps;
      firstStep = end === End.None ? firstStep + steps : 0;
      if (end !== End.None) episode++;
    }
  }
}

/** Puts between two chunks a third with their touching frames, so that no step spans two. */
function* withSeams({ spec, chunks }: Recording): Generator<Chunk> {
  const seam = new ChunkBuilder(spec, 0, 0);
  for (const chunk of chunks) {
    if (chunk.length === 0) continue;
    if (!seam.isEmpty) {
      seam.addFrame(chunk, 0);
      yield seam.take();
    }
    yield chunk;
    seam.addFrame(chunk, chunk.length - 1);
  }
}
