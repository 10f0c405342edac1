import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { env, InferenceSession, Tensor } from 'onnxruntime-web/wasm';
import { explainAt, RetakeError } from '../demo/errors.ts';
import type { ActionSpec } from '../demo/model.ts';
import { valueCount } from '../demo/spec.ts';
import { listed } from '../demo/words.ts';

/** Far above any ML-Agents network, and within what WebAssembly can address. */
const MAX_MODEL_BYTES = 2 ** 29;
const MASKS = 'action_masks';
const MEMORY_IN = 'recurrent_in';
const SILENT = 4;

export interface ModelSource {
  readonly path: string;
  /** ONNX Runtime's WebAssembly file. */
  readonly runtimePath: string;
  /** The likeliest action, and not a sample. */
  readonly isDeterministic: boolean;
}

/** A batch of agents, one after another in each array. */
export interface ModelInput {
  readonly count: number;
  /** Images channels first. */
  readonly observations: readonly Float32Array[];
  /** 1 where a choice is allowed, which is the opposite of Unity's masks. */
  readonly allowed: Float32Array;
  readonly memories: Float32Array;
}

type Outputs = InferenceSession.ReturnType;

/** An `.onnx` file that `mlagents-learn` wrote. */
export class Model {
  readonly name: string;
  readonly shapes: readonly (readonly number[])[];
  readonly actions: ActionSpec;
  readonly memorySize: number;
  readonly #session: InferenceSession;
  readonly #outputPrefix: string;

  private constructor(
    { path, isDeterministic }: ModelSource,
    session: InferenceSession,
    constants: Outputs,
  ) {
    const numbers = (output: string): number[] => valuesOf(constants[output]);
    this.name = basename(path);
    this.shapes = observationShapes(session);
    this.actions = {
      continuous: numbers('continuous_action_output_shape')[0] ?? 0,
      branches: numbers('discrete_action_output_shape'),
    };
    this.memorySize = numbers('memory_size')[0] ?? 0;
    this.#session = session;
    this.#outputPrefix = isDeterministic ? 'deterministic_' : '';
  }

  static async load(source: ModelSource): Promise<Model> {
    try {
      const session = await openSession(source);
      requireOwnKind(session, source.isDeterministic);
      // The sizes of the actions and the memory are outputs, so it takes one run to learn them.
      const blanks = session.inputMetadata.map((input) => {
        const shape = [1, ...sizesOf(input)];
        return [
          input.name,
          new Tensor(new Float32Array(valueCount(shape)).fill(1), shape),
        ] as const;
      });
      return new Model(source, session, await session.run(Object.fromEntries(blanks)));
    } catch (error) {
      throw explainAt(source.path, error);
    }
  }

  /** Each agent's action, continuous values first, and the memories to pass in next time. */
  async run({
    count,
    observations,
    allowed,
    memories,
  }: ModelInput): Promise<{ actions: number[][]; memories: Float32Array }> {
    const feeds = new Map(
      observations.map((values, index) => [
        `obs_${index}`,
        new Tensor(values, [count, ...this.shapes[index]!]),
      ]),
    );
    if (allowed.length > 0) feeds.set(MASKS, new Tensor(allowed, [count, allowed.length / count]));
    if (this.memorySize > 0)
      feeds.set(MEMORY_IN, new Tensor(memories, [count, 1, this.memorySize]));
    const outputs = await this.#session.run(Object.fromEntries(feeds));

    const kinds = ['continuous', 'discrete'].map((kind) =>
      valuesOf(outputs[`${this.#outputPrefix}${kind}_actions`]),
    );
    const actions = Array.from({ length: count }, (_, agent) =>
      kinds.flatMap((values) =>
        values.slice((agent * values.length) / count, ((agent + 1) * values.length) / count),
      ),
    );
    return {
      actions,
      memories: (outputs.recurrent_out?.data as Float32Array | undefined) ?? memories,
    };
  }

  /** The runtime's memory is not the collector's to free. */
  release(): Promise<void> {
    return this.#session.release();
  }
}

async function openSession({ path, runtimePath }: ModelSource): Promise<InferenceSession> {
  const stats = await stat(path);
  if (!stats.isFile()) throw notAModel('This is a folder, and no model.');
  if (stats.size > MAX_MODEL_BYTES) throw notAModel('It is over 512 MB.');
  // These networks are small, and threads would only take time from the game.
  env.wasm.numThreads = 1;
  env.wasm.wasmBinary ??= await readFile(runtimePath);
  env.logLevel = 'fatal';
  const bytes = await readFile(path);
  return InferenceSession.create(bytes, { logSeverityLevel: SILENT }).catch(() => {
    throw notAModel('It cannot be read as an ONNX model.');
  });
}

function requireOwnKind(
  { inputNames, outputNames }: InferenceSession,
  isDeterministic: boolean,
): void {
  const isKnown = (name: string): boolean =>
    /^obs_\d+$/.test(name) || name === MASKS || name === MEMORY_IN;
  if (!inputNames.every(isKnown) || !outputNames.includes('version_number')) {
    throw notAModel(
      `Its inputs are ${listed(inputNames)} and its outputs ${listed(outputNames)}, where a model ` +
        'of ML-Agents 0.26 or later has obs_0 and version_number.',
    );
  }
  if (isDeterministic && !outputNames.some((name) => name.startsWith('deterministic_'))) {
    throw new RetakeError(
      'old-model',
      'It is too old to have deterministic actions.',
      'Let it sample them.',
    );
  }
}

function observationShapes({ inputMetadata }: InferenceSession): number[][] {
  return inputMetadata
    .filter(({ name }) => name.startsWith('obs_'))
    .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))
    .map(sizesOf);
}

/** Without the batch. */
function sizesOf(input: InferenceSession.ValueMetadata): number[] {
  return input.isTensor ? input.shape.slice(1).map(Number) : [];
}

function valuesOf(tensor: Tensor | undefined): number[] {
  return Array.from((tensor?.data ?? []) as ArrayLike<number | bigint>, Number);
}

function notAModel(cause: string): RetakeError {
  return new RetakeError(
    'not-a-model',
    cause,
    'Choose the .onnx file that mlagents-learn wrote under results/.',
  );
}
