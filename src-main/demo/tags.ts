/**
 * Wire tags (field number times 8, plus wire type) of the messages in proto/demo.proto that occur
 * once per record. A repeated number has a second tag for writers that do not pack it.
 */
export const PairTag = { Info: 0x0a, Action: 0x12 } as const;

export const InfoTag = {
  Vector: 0x0a,
  VectorUnpacked: 0x0d,
  Image: 0x12,
  Text: 0x1a,
  Action: 0x22,
  ActionUnpacked: 0x25,
  TextAction: 0x2a,
  Memories: 0x32,
  Reward: 0x3d,
  Done: 0x40,
  MaxStepReached: 0x48,
  Id: 0x50,
  Mask: 0x5a,
  MaskUnpacked: 0x58,
  Observation: 0x6a,
  GroupId: 0x70,
  GroupReward: 0x7d,
  Marks: 0x1f40,
} as const;

export const ObservationTag = {
  Shape: 0x0a,
  ShapeUnpacked: 0x08,
  Png: 0x1a,
  FloatData: 0x22,
} as const;

export const FloatDataTag = { Data: 0x0a, DataUnpacked: 0x0d } as const;

export const ActionTag = {
  Vector: 0x0a,
  VectorUnpacked: 0x0d,
  Continuous: 0x32,
  ContinuousUnpacked: 0x35,
  Discrete: 0x3a,
  DiscreteUnpacked: 0x38,
} as const;

/** Beside the bits of `Missing` in a record's marks: the episode was cut off, not truncated. */
export const CUT_OFF_MARK = 4;
/** A model chose the record's action. */
export const BY_MODEL_MARK = 8;
