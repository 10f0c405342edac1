export { communicator_objects as proto } from '../generated/messages.js';

/** The decoded message, or nothing if the bytes are not one. */
export function tryDecode<Message>(decode: () => Message): Message | undefined {
  try {
    return decode();
  } catch {
    return undefined;
  }
}
