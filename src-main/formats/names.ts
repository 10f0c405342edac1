export const DATASET_FORMATS = ['minari', 'imitation', 'rllib', 'npz', 'csv'] as const;
export type DatasetFormat = (typeof DATASET_FORMATS)[number];

/** What a user can say that a column holds. */
export const COLUMN_ROLES = [
  'observation',
  'next-observation',
  'action',
  'continuous-action',
  'discrete-action',
  'reward',
  'terminated',
  'truncated',
  'done',
  'episode',
  'episode-start',
  'step',
  'agent',
  'ignore',
] as const;
export type ColumnRole = (typeof COLUMN_ROLES)[number];
