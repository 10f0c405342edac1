import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { ChunkBuilder } from '../demo/chunk-builder.ts';
import { explainAt, RetakeError } from '../demo/errors.ts';
import { groupBy } from '../demo/group-by.ts';
import type { BehaviorSpec } from '../demo/model.ts';
import { withoutTeam } from '../demo/spec.ts';
import type { Driver } from '../record/drivers.ts';
import type { Seat } from '../record/roster.ts';
import type { Entry } from '../unity/behaviors.ts';
import type { Action } from '../unity/link.ts';
import { misfitError, misfits, modelInput } from './inputs.ts';
import { Model, type ModelSource } from './model.ts';

/** Lets trained models play. Each behaviour gets the model that fits it, or of several its namesake. */
export class ModelDriver implements Driver {
  readonly #models: readonly Model[];
  readonly #chosen = new WeakMap<BehaviorSpec, Model>();
  readonly #memories = new WeakMap<Seat, { episodeNumber: number; values: Float32Array }>();

  private constructor(models: readonly Model[]) {
    this.#models = models;
  }

  static async load(sources: readonly ModelSource[]): Promise<ModelDriver> {
    const models = [];
    for (const source of sources) models.push(await Model.load(source));
    return new ModelDriver(models);
  }

  async act(entries: readonly Entry[], seats: ReadonlyMap<Entry, Seat>): Promise<Action[]> {
    const actions = new Map<Entry, Action>();
    for (const waiting of groupBy(entries, ({ behavior }) => behavior.spec.name)) {
      const { spec, sensorMap } = waiting[0]!.behavior;
      const model = this.#modelFor(spec);
      while (waiting.length > 0) {
        // As many agents as fit in a chunk make one batch.
        const builder = new ChunkBuilder(spec, 0, waiting.length);
        let count = 0;
        while (count < waiting.length && !builder.isFull)
          builder.addRecord(waiting[count++]!.record, sensorMap.slotIndexes);
        const batch = waiting.splice(0, count);
        const memories = batch.map((entry) => this.#memoryOf(seats.get(entry)!, model.memorySize));
        const joined = new Float32Array(count * model.memorySize);
        memories.forEach((memory, index) => joined.set(memory, index * model.memorySize));

        const result = await model.run(modelInput(spec, builder.take(), joined));
        batch.forEach((entry, index) => {
          actions.set(entry, result.actions[index]!);
          memories[index]!.set(
            result.memories.subarray(index * model.memorySize, (index + 1) * model.memorySize),
          );
        });
      }
    }
    return entries.map((entry) => actions.get(entry)!);
  }

  async release(): Promise<void> {
    for (const model of this.#models) await model.release();
  }

  #modelFor(spec: BehaviorSpec): Model {
    let model = this.#chosen.get(spec);
    if (model) return model;
    const fitting = this.#models.filter((candidate) => misfits(candidate, spec).length === 0);
    model = fitting.find(({ name }) => name === `${withoutTeam(spec.name)}.onnx`) ?? fitting[0];
    if (!model) throw misfitError(this.#models, spec);
    this.#chosen.set(spec, model);
    return model;
  }

  /** Blank at the start of each episode. */
  #memoryOf(seat: Seat, size: number): Float32Array {
    const known = this.#memories.get(seat);
    if (known?.episodeNumber === seat.episodeNumber) return known.values;
    const values = new Float32Array(size);
    this.#memories.set(seat, { episodeNumber: seat.episodeNumber, values });
    return values;
  }
}

/** `path` is a model, or a run's folder with one for each behaviour. */
export async function findModels(path: string): Promise<string[]> {
  try {
    if (!(await stat(path)).isDirectory()) return [path];
    const names = (await readdir(path)).filter((name) => /\.onnx$/i.test(name)).sort();
    if (names.length > 0) return names.map((name) => join(path, name));
    throw new RetakeError(
      'not-a-model',
      'This folder holds no .onnx file.',
      "Choose a run's folder under results/.",
    );
  } catch (error) {
    throw explainAt(path, error);
  }
}
