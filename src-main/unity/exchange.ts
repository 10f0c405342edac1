import type { MethodDefinition } from '@grpc/grpc-js';
import { proto } from '../demo/messages.ts';

export const Status = { GoOn: 200, Stop: 400 } as const;
export const COMMUNICATION_VERSION = '1.5.0';

/** One message holds every agent's observations, which with cameras passes gRPC's 4 MiB. */
const MAX_MESSAGE_BYTES = 2 ** 30;
export const CHANNEL_OPTIONS = {
  'grpc.max_receive_message_length': MAX_MESSAGE_BYTES,
  'grpc.max_send_message_length': MAX_MESSAGE_BYTES,
  'grpc.enable_channelz': 0,
};

export const CAPABILITIES: proto.UnityRLCapabilitiesProto.$Properties = {
  baseRlCapabilities: true,
  concatenatedPngObservations: true,
  compressedChannelMapping: true,
  hybridActions: true,
  variableLengthObservation: true,
  multiAgentGroups: true,
};

export type Message = proto.UnityMessageProto.$Properties;

function serialize(message: Message): Buffer {
  const bytes = proto.UnityMessageProto.encode(message).finish();
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

const deserialize = (bytes: Buffer): Message => proto.UnityMessageProto.decode(bytes);

/** The protocol's one method. Unity calls it with observations; the reply holds the actions. */
export const EXCHANGE: MethodDefinition<Message, Message> = {
  path: '/communicator_objects.UnityToExternalProto/Exchange',
  requestStream: false,
  responseStream: false,
  requestSerialize: serialize,
  requestDeserialize: deserialize,
  responseSerialize: serialize,
  responseDeserialize: deserialize,
};
