import { ChunkBuilder } from '../../src-main/demo/chunk-builder.ts';
import { saveRecording } from '../../src-main/library/save-recording.ts';
import { ModelDriver } from '../../src-main/policy/model-driver.ts';
import { Journal, JOURNAL_ENDING } from '../../src-main/record/journal.ts';
import { Session, type Pilot } from '../../src-main/record/session.ts';
import { withDecodedImages } from '../../src-main/replay/pages.ts';
import type { Game, Observations } from '../../src-main/sandbox/game.ts';
import { runPlayer } from '../../src-main/sandbox/player.ts';
import type { Entry } from '../../src-main/unity/behaviors.ts';
import { serveExchange } from '../../src-main/unity/server.ts';
import { FULL_SPEED } from '../../src-main/unity/side-channels.ts';

/** The script takes over when any value of the model's action is this far from its own. */
const TOLERANCE = 0.5;
/** It then keeps the controls for so many steps, as a person would for a moment. */
const HELD_STEPS = 3;

function observationsOf({ behavior: { spec, sensorMap }, record }: Entry): Observations {
  const builder = new ChunkBuilder(spec, 0, 0);
  builder.addRecord(record, sensorMap.slotIndexes);
  return withDecodedImages(spec, builder.take()).observations.map((column) => [
    ...(column as Float32Array),
  ]);
}

/** Records a model that the game's expert watches, until the expert has played so many steps. */
export async function recordCorrections(
  game: Game,
  { model, out, steps, seed }: { model: string; out: string; steps: number; seed: number },
): Promise<void> {
  const runtimePath = 'dist/node/onnxruntime.wasm';
  const driver = await ModelDriver.load([{ path: model, runtimePath, isDeterministic: false }]);
  let [corrected, held] = [0, 0];
  const pilot: Pilot = {
    engine: FULL_SPEED,
    async decide(seats) {
      if (corrected === steps) session.end();
      const entry = [...seats.keys()].findLast(({ record }) => !record.isDone);
      if (!entry || corrected === steps) return new Map();
      const [proposal = []] = await driver.act([entry], seats);
      const own = game.expert(observationsOf(entry));
      const isWrong = own.some((value, index) => Math.abs(value - proposal[index]!) > TOLERANCE);
      held = isWrong ? HELD_STEPS : Math.max(0, held - 1);
      if (held > 0) corrected++;
      return new Map([
        [entry, { action: held > 0 ? own : proposal, isSaved: true, isByModel: held === 0 }],
      ]);
    },
    goesOn: () => Promise.resolve(false),
    onDisconnect: () => undefined,
  };
  const journal = new Journal(out + JOURNAL_ENDING, { out });
  const session = new Session(journal, pilot, { seed });
  const server = await serveExchange(0, session.link);
  await runPlayer(game, server.port, 1);
  await server.close();
  journal.close();
  saveRecording(journal.path);
}
