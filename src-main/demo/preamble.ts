import { startsWith, type ByteSource } from './byte-source.ts';
import { RetakeError } from './errors.ts';
import { identifyForeign, lineEndingDamage } from './foreign.ts';
import { API_VERSION, decodeHeader, HEADER_BYTES, HEADER_START, type Header } from './header.ts';
import { LIMITS } from './limits.ts';
import { proto, tryDecode } from './messages.ts';
import { RecordCursor } from './record-cursor.ts';
import { RecordView } from './record.ts';
import { WireCursor } from './wire.ts';

/** Brain parameters are tens of bytes; an overflowed header leaves the records this near. */
const OVERFLOW_SEARCH_BYTES = 4096;

/** What precedes the records. */
export interface Preamble {
  /** Absent if those bytes are damaged. */
  readonly header: Header | undefined;
  readonly headerPayload: Uint8Array;
  /** How many bytes of the brain parameters the header overwrote. */
  readonly overflowBytes: number;
  readonly brain: proto.BrainParametersProto;
  readonly recordsStart: number;
}

export function readPreamble(source: ByteSource): Preamble {
  if (source.size === 0) {
    throw new RetakeError(
      'empty-file',
      'The file is empty: Unity stopped before it wrote anything.',
      'Record again, and leave play mode normally.',
    );
  }
  const start = source.read(0, LIMITS.preambleBytes);
  const headerMessage = delimitedAt(start, 0);
  const headerPayload = headerMessage?.payload ?? new Uint8Array();
  const header = headerPayload.length > 0 ? decodeHeader(headerPayload) : undefined;
  const known = { header, headerPayload };

  // Unity writes the brain parameters after an unclosed header, so only a closed one harms them.
  if (header?.episodes && headerMessage && headerMessage.end > HEADER_BYTES) {
    const overflowBytes = headerMessage.end - HEADER_BYTES;
    return { ...known, overflowBytes, ...recoverBrain(source, start, headerMessage.end) };
  }

  const brainMessage = delimitedAt(start, HEADER_BYTES);
  const brain = brainMessage && decodeBrain(brainMessage.payload);
  const isDemo =
    header?.apiVersion === API_VERSION ||
    (brainMessage && new RecordCursor(source).read(brainMessage.end, new RecordView()));
  if (brain && isDemo) return { ...known, overflowBytes: 0, brain, recordsStart: brainMessage.end };
  throw diagnose(start, header, brainMessage === undefined);
}

function diagnose(start: Uint8Array, header: Header | undefined, endsEarly: boolean): RetakeError {
  if (!startsWith(start.subarray(1), HEADER_START)) return identifyForeign(start);
  if (start.length <= HEADER_BYTES || (header && endsEarly)) {
    return new RetakeError(
      'header-only',
      'The file holds only a header: recording stopped before the agent made a decision.',
      'Record again, and check that the agent requests decisions.',
    );
  }
  return (
    lineEndingDamage(start) ??
    new RetakeError(
      'damaged-start',
      'The part of the file that describes the behaviour is damaged.',
      'Restore the file from a backup or from version control.',
    )
  );
}

function delimitedAt(
  bytes: Uint8Array,
  offset: number,
): { payload: Uint8Array; end: number } | undefined {
  const wire = new WireCursor();
  wire.open(bytes, offset, bytes.length);
  const end = wire.delimitedEnd();
  return wire.failed ? undefined : { payload: bytes.subarray(wire.position, end), end };
}

function decodeBrain(payload: Uint8Array): proto.BrainParametersProto | undefined {
  const brain = tryDecode(() => proto.BrainParametersProto.decode(payload));
  return brain?.brainName || brain?.actionSpec || brain?.vectorActionSize.length
    ? brain
    : undefined;
}

/** Finds the first record after an overflowed header, and the brain fields that survive before it. */
function recoverBrain(
  source: ByteSource,
  start: Uint8Array,
  headerEnd: number,
): Pick<Preamble, 'brain' | 'recordsStart'> {
  const cursor = new RecordCursor(source);
  const view = new RecordView();
  const searchEnd = Math.min(start.length, headerEnd + OVERFLOW_SEARCH_BYTES);
  let recordsStart = headerEnd;
  while (recordsStart < searchEnd && !(cursor.read(recordsStart, view) && view.slotCount > 0)) {
    recordsStart++;
  }
  for (let offset = headerEnd; offset < recordsStart; offset++) {
    const tail = start.subarray(offset, recordsStart);
    const brain = decodeBrain(tail);
    // Starting inside a field can decode too, but only by skipping bytes.
    if (brain && proto.BrainParametersProto.encode(brain).finish().length === tail.length) {
      return { brain, recordsStart };
    }
  }
  return { brain: new proto.BrainParametersProto(), recordsStart };
}
