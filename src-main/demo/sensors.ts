import { RetakeError } from './errors.ts';
import { LIMITS } from './limits.ts';
import { proto, tryDecode } from './messages.ts';
import type { ImageLayout, Sensor } from './model.ts';
import { pngSize, type PngSize } from './png.ts';
import type { RecordView, Slot } from './record.ts';
import { Dimension, imageShape, valueCount } from './spec.ts';

const GOAL_SIGNAL = 1;

/** The sensors of a record, and where in each record like it their values lie. */
export interface SensorMap {
  /** In the order in which today's Unity sends them. */
  readonly sensors: readonly Sensor[];
  readonly slotIndexes: readonly number[];
  readonly signature: number;
  /** In the file's order, with the shapes that it declares. */
  readonly stored: readonly Pick<Sensor, 'name' | 'shape'>[];
}

export const NO_SENSORS: SensorMap = { sensors: [], slotIndexes: [], signature: 0, stored: [] };

/** `likelyLayout` settles images that show neither layout. */
export function mapSensors(
  record: RecordView,
  brain: proto.BrainParametersProto,
  likelyLayout?: ImageLayout,
): SensorMap {
  const slots = record.slots.slice(0, record.slotCount);
  const hasOldVector = slots.some(({ field, count }) => field === 'vector' && count > 0);
  const cameras = slots.filter(({ field }) => field === 'image');
  const found = slots
    .map((slot, slotIndex) => {
      const declared = declaration(record, slot, brain.cameraResolutions[cameras.indexOf(slot)]);
      return { slot, slotIndex, declared };
    })
    // Unity's conversions left empty observations, and a second copy of the vector.
    .filter(({ slot, declared }) => {
      const isSecondCopy = hasOldVector && slot.field === 'observation' && !slot.isPng;
      return valueCount(declared.shape) > 0 && declared.shape.length > 0 && !isSecondCopy;
    });

  // Unity now sorts sensors by name, which puts cameras before the vector.
  const ordered = [...found].sort(
    (a, b) => Number(a.slot.field === 'vector') - Number(b.slot.field === 'vector'),
  );
  return {
    sensors: ordered.map(({ slot, declared }) =>
      describe(
        declared,
        slot,
        slot.isPng ? pngSize(record.bytesOf(slot)) : undefined,
        likelyLayout,
      ),
    ),
    slotIndexes: ordered.map(({ slotIndex }) => slotIndex),
    signature: record.signature,
    stored: found.map(({ declared: { name, shape } }) => ({ name, shape })),
  };
}

function declaration(
  record: RecordView,
  slot: Slot,
  camera: proto.ResolutionProto.$Properties | undefined,
): proto.SensorDeclaration {
  if (slot.field === 'vector') return new proto.SensorDeclaration({ shape: [slot.count] });
  if (slot.field === 'image') {
    const size = camera ?? pngSize(record.bytesOf(slot));
    const shape = [size?.height ?? 0, size?.width ?? 0, camera?.grayScale ? 1 : 3];
    return new proto.SensorDeclaration({ shape });
  }
  const bytes = record.wire.bytes.subarray(slot.messageStart, slot.messageEnd);
  return tryDecode(() => proto.SensorDeclaration.decode(bytes)) ?? malformed('cannot be read');
}

function describe(
  declared: proto.SensorDeclaration,
  slot: Slot,
  png: PngSize | undefined,
  likelyLayout: ImageLayout | undefined,
): Sensor {
  const { name, shape, dimensionProperties } = declared;
  const fits = slot.isPng ? shape.length === 3 : valueCount(shape) === slot.count;
  if (!fits || shape.some((size) => size < 0)) {
    malformed(`does not hold what its shape [${shape.join(', ')}] declares`);
  }
  const sensor: Sensor = {
    name,
    shape,
    encoding: slot.isPng ? 'png' : 'floats',
    channelMapping: declared.compressedChannelMapping,
    dimensionProperties,
    isGoal: declared.observationType === GOAL_SIGNAL,
  };
  if (shape.length !== 3) return sensor;

  const layout = detectLayout(declared, png, likelyLayout);
  // The picture is the truth: 0.11 declared width first, and a render texture keeps its own size.
  const channels = shape[layout === 'chw' ? 0 : 2]!;
  const trueShape = png ? imageShape({ ...png, channels }, layout) : shape;
  if (valueCount(trueShape) > LIMITS.imageBytes) {
    throw new RetakeError(
      'malformed-observation',
      `An image of shape [${trueShape.join(', ')}] is past the limit of ${LIMITS.imageBytes / 2 ** 20} MB.`,
      "Check the sensor's width and height, and record again.",
    );
  }
  return { ...sensor, layout, shape: trueShape };
}

function detectLayout(
  { shape, dimensionProperties }: proto.SensorDeclaration,
  png: PngSize | undefined,
  likelyLayout: ImageLayout | undefined,
): ImageLayout {
  const [first = 0, second = 0, third = 0] = shape;
  const fitsLast = png?.height === first && png.width === second;
  const fitsFirst = png?.height === second && png.width === third;
  if (fitsLast !== fitsFirst) return fitsLast ? 'hwc' : 'chw';
  const [leading, , trailing] = dimensionProperties;
  if ((leading === Dimension.Spatial) !== (trailing === Dimension.Spatial))
    return leading === Dimension.Spatial ? 'hwc' : 'chw';
  return likelyLayout ?? (third < first ? 'hwc' : 'chw');
}

function malformed(fault: string): never {
  throw new RetakeError(
    'malformed-observation',
    `An observation ${fault}.`,
    "Check that the sensor's Write method fills its declared shape, and record again.",
  );
}
