import * as z from 'zod/mini';

const MAX_PARTS = 256;
const MAX_RAYS = 4096;

const index = z.int().check(z.minimum(0));
const colour = z.string().check(z.regex(/^#[\da-f]{6}$/i));
const names = z._default(z.array(z.string()), []);
/** A value's place within the newest stack of its sensor. Null reads as zero. */
const channel = z.nullable(index);
const axes = z.tuple([channel, channel, channel]);
const point = z.tuple([z.number(), z.number(), z.number()]);

const sensorSchema = z.looseObject({
  /** How many frames the sensor holds, oldest first. */
  stacks: z._default(z.int().check(z.minimum(1)), 1),
  /** For images. `grid` is Unity's grid sensor, and `planes` shows each channel alone. */
  view: z.optional(z.enum(['camera', 'grid', 'planes'])),
  /** Of the values of one stack, of one entity, or of an image's channels. */
  names,
  colours: z._default(z.array(colour), []),
});

const fanSchema = z.looseObject({
  sensor: index,
  start: z._default(index, 0),
  rays: z.int().check(z.minimum(1), z.maximum(MAX_RAYS)),
  tags: names,
  colours: z._default(z.array(colour), []),
  maxDegrees: z._default(z.number(), 70),
  /** `alternating` is ahead, then right and left in turn. `sweep` runs from right to left. */
  order: z._default(z.enum(['alternating', 'sweep']), 'alternating'),
  /** Degrees to the right of ahead, ray by ray. They override the two above. */
  angles: z.optional(z.array(z.number())),
  length: z._default(z.number().check(z.positive()), 20),
  /** Where the rays start and end. */
  heights: z._default(z.tuple([z.number(), z.number()]), [0, 0]),
});

/** A body on a buffer sensor is drawn once for each entity. */
const bodySchema = z.looseObject({
  name: z.string(),
  sensor: z._default(index, 0),
  shape: z._default(z.enum(['sphere', 'box', 'arrow', 'model']), 'sphere'),
  /** A glTF file that was added to Retake. */
  model: z.optional(z.string()),
  colour: z.optional(colour),
  /** Without it, the body is sized to suit the scene. */
  size: z.optional(point),
  origin: z._default(point, [0, 0, 0]),
  /** Multiplies position and velocity, for values that the agent normalised. */
  scale: z._default(z.number(), 1),
  position: z._default(axes, [null, null, null]),
  /** The place of the 1 in this group of values is added to x. */
  oneHot: z.optional(z.object({ start: index, count: index })),
  /** A quaternion's x, y, z and w. Without w, it is the one that makes the length 1. */
  rotation: z.optional(z.tuple([channel, channel, channel, channel])),
  /** A turn about y, and the degrees that a value of 1 stands for. */
  heading: z.optional(z.object({ channel: index, degrees: z.number() })),
  velocity: z.optional(axes),
  hasTrail: z._default(z.boolean(), false),
  /** The name of a body to draw a limb to. */
  joinedTo: z.optional(z.string()),
});

/**
 * How a behaviour's numbers become a picture, in Unity's axes. Loose, so that what a later release
 * added survives a save by this one.
 */
export const sceneBindingSchema = z.looseObject({
  version: z._default(z.int(), 1),
  /** One for each sensor. */
  sensors: z._default(z.array(sensorSchema), []),
  fans: z._default(z.array(fanSchema).check(z.maxLength(MAX_PARTS)), []),
  bodies: z._default(z.array(bodySchema).check(z.maxLength(MAX_PARTS)), []),
  /** Continuous actions, then branches with the names of their choices. */
  actions: z._default(z.array(z.looseObject({ name: z.string(), choices: names })), []),
});

export type SceneBinding = z.infer<typeof sceneBindingSchema>;
export type SceneBindingDraft = z.input<typeof sceneBindingSchema>;
export type SensorBinding = z.infer<typeof sensorSchema>;
export type Fan = z.infer<typeof fanSchema>;
export type Body = z.infer<typeof bodySchema>;
export type BodyDraft = z.input<typeof bodySchema>;
