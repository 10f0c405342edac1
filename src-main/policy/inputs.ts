import { RetakeError } from '../demo/errors.ts';
import type { BehaviorSpec, Chunk, ObservationColumn, Sensor } from '../demo/model.ts';
import { decodeColumn, decodePixels } from '../demo/pixels.ts';
import { imageSize, specDifferences, valueCount, withLayout } from '../demo/spec.ts';
import type { Model, ModelInput } from './model.ts';

/** What keeps a model from playing a behaviour, as phrases of the form "the model's against its". */
export function misfits(model: Model, spec: BehaviorSpec): string[] {
  // A model takes its images channels first, whichever release trained it.
  const own = { sensors: model.shapes.map((shape) => ({ shape })), actions: model.actions };
  return specDifferences(own, withLayout(spec, 'chw'));
}

export function misfitError(models: readonly Model[], spec: BehaviorSpec): RetakeError {
  const causes = models.map(
    (model) => `"${model.name}" does not fit "${spec.name}": ${misfits(model, spec).join('; ')}.`,
  );
  return new RetakeError(
    'model-mismatch',
    causes.join(' '),
    'Choose a model that was trained on this behaviour.',
  );
}

/** Every frame of a chunk as one batch. */
export function modelInput(spec: BehaviorSpec, chunk: Chunk, memories: Float32Array): ModelInput {
  return {
    count: chunk.length,
    observations: spec.sensors.map((sensor, index) =>
      channelsFirst(sensor, chunk.observations[index]!),
    ),
    allowed: Float32Array.from(chunk.masks, (isForbidden) => 1 - isForbidden),
    memories,
  };
}

function channelsFirst(sensor: Sensor, column: ObservationColumn): Float32Array {
  if (Array.isArray(column))
    return decodeColumn(sensor, column, Float32Array, (_, pngs) =>
      decodePixels(sensor, pngs, 'chw'),
    );
  // Floats under a channels-first shape reached the trainer as they stand, so they do here too.
  if (sensor.layout !== 'hwc') return column;
  const { channels } = imageSize(sensor)!;
  const width = valueCount(sensor.shape);
  const area = width / channels;
  return column.map((_, index) => {
    const within = index % width;
    return column[index - within + (within % area) * channels + Math.floor(within / area)]!;
  });
}
