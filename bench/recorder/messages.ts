import { encodeBrain } from '../../src-main/demo/brain.ts';
import { proto } from '../../src-main/demo/messages.ts';
import { declareSensor } from '../../src-main/demo/record-encoder.ts';
import {
  CAPABILITIES,
  COMMUNICATION_VERSION,
  EXCHANGE,
  Status,
} from '../../src-main/unity/exchange.ts';
import { observe, SPECS, type Kind } from '../inputs.ts';

const EPISODE_STEPS = 100;

function serialized(
  unityOutput?: proto.UnityOutputProto.$Properties,
  status: number = Status.GoOn,
): Buffer {
  return EXCHANGE.requestSerialize({ header: { status }, unityOutput });
}

/** All that a game says, ready to send, so that the game itself costs next to nothing. */
export function messagesOf(
  kind: Kind,
  agents: number,
): { opening: Buffer[]; episode: Buffer[]; farewell: Buffer } {
  const spec = SPECS[kind];
  const entry = (id: number, done: boolean): Uint8Array => {
    const observations = spec.sensors.map((sensor) => {
      const values = observe(sensor);
      const data = Array.isArray(values)
        ? { floatData: { data: values } }
        : { compressedData: values };
      return { ...declareSensor(sensor), ...data };
    });
    return proto.AgentInfoProto.encode({ id, done, reward: 0.1, observations }).finish();
  };
  const step = (ends: boolean): proto.UnityOutputProto.$Properties => {
    const value = Array.from({ length: agents }, (_, id) => [
      ...(ends ? [entry(id, true)] : []),
      entry(id, false),
    ]).flat();
    return { rlOutput: { agentInfos: { [spec.name]: { value } } } };
  };
  const handshake = {
    communicationVersion: COMMUNICATION_VERSION,
    packageVersion: '3.0.0',
    capabilities: CAPABILITIES,
  };
  const brainParameters = [{ ...encodeBrain(spec), isTraining: true }];
  return {
    opening: [
      serialized({ rlInitializationOutput: handshake }),
      serialized(),
      serialized({ ...step(false), rlInitializationOutput: { brainParameters } }),
    ],
    episode: Array.from({ length: EPISODE_STEPS }, (_, index) =>
      serialized(step(index === EPISODE_STEPS - 1)),
    ),
    farewell: serialized(undefined, Status.Stop),
  };
}
