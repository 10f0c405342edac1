import { actionCounts, declaredActions } from '../demo/brain.ts';
import { RetakeError } from '../demo/errors.ts';
import { proto } from '../demo/messages.ts';
import type { BehaviorSpec, ImageLayout } from '../demo/model.ts';
import { RecordView } from '../demo/record.ts';
import { mapSensors, type SensorMap } from '../demo/sensors.ts';

export interface Behavior {
  readonly spec: BehaviorSpec;
  readonly sensorMap: SensorMap;
}

/** One agent's part of a message: a request for a decision, or the end of its episode. */
export interface Entry {
  readonly behavior: Behavior;
  readonly record: RecordView;
}

/** The behaviours of one run of a game. Unity declares the actions; the first entry shows the sensors. */
export class BehaviorRegistry {
  readonly #brains = new Map<string, proto.BrainParametersProto>();
  readonly #behaviors = new Map<string, Behavior>();
  readonly #likelyLayout: ImageLayout;

  constructor(likelyLayout: ImageLayout) {
    this.#likelyLayout = likelyLayout;
  }

  declare(brain: proto.BrainParametersProto.$Properties): void {
    this.#brains.set(brain.brainName ?? '', new proto.BrainParametersProto(brain));
  }

  parseEntry(name: string, bytes: Uint8Array): Entry {
    const record = new RecordView();
    if (!record.parseEntry(bytes)) throw broken(`sent an entry for "${name}" that cannot be read`);
    const behavior = this.#behaviors.get(name) ?? this.#describe(name, record);
    if (record.signature !== behavior.sensorMap.signature) {
      throw broken(`has agents of "${name}" whose observations differ in shape`);
    }
    return { behavior, record };
  }

  #describe(name: string, record: RecordView): Behavior {
    const brain = this.#brains.get(name);
    if (!brain) throw broken(`never declared the actions of "${name}"`);
    const actions = declaredActions(brain);
    const sensorMap = mapSensors(record, brain, this.#likelyLayout);
    const spec = {
      name,
      sensors: sensorMap.sensors,
      actions,
      actionCounts: actionCounts(actions),
      actionNames: [],
    };
    const behavior = { spec, sensorMap };
    this.#behaviors.set(name, behavior);
    return behavior;
  }
}

function broken(fault: string): RetakeError {
  return new RetakeError(
    'bad-message',
    `The game ${fault}.`,
    'Check that all agents of one behaviour have the same sensors and Behavior Parameters.',
  );
}
