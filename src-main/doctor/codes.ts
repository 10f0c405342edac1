/** Every finding code, with its title. Codes are stable; docs/findings.md explains each. */
export const TITLES = {
  'missing-file': 'File not found',
  'file-access': 'File cannot be used',
  'file-changed': 'File changed while it was read',
  'no-demos': 'No demos in this folder',
  'empty-file': 'Empty file',
  'git-lfs-pointer': 'Git LFS pointer',
  'meta-file': 'Unity .meta file',
  'not-a-demo': 'Not a demonstration',
  'line-ending-damage': 'Damaged by text conversion',
  'header-only': 'Header only',
  'damaged-start': 'Start of the file is damaged',
  'too-damaged': 'Too damaged to search',
  'too-many-actions': 'Impossible action sizes',
  'malformed-observation': 'Observation does not fit its shape',
  'newer-format': 'Written by a newer Retake',
  'no-records': 'No records',
  'no-steps': 'No whole step',
  'no-observations': 'No observations',
  'output-taken': 'Output is in the way',
  'format-cannot-hold': 'The format cannot hold it',
  'internal-error': 'Unexpected failure',

  'old-format': 'Old format',
  'image-layout': 'Image layout',
  'late-actions': 'Actions are one step late',
  'timing-unknown': 'Action timing cannot be told',
  'scaled-actions': 'Actions are scaled for PPO and POCA',
  'wrong-header': 'Header counters are wrong',
  'header-overflow': 'Header overran its room',
  'unclosed-file': 'Never closed',
  'cut-file': 'Cut off inside a record',
  'damaged-bytes': 'Damaged stretch',
  'shape-change': 'Shapes change within the file',
  'recorded-by-0-14-0': 'Recorded by ML-Agents 0.14.0',
  'missing-dones': 'Episode ends are missing',
  'repeated-dones': 'Episode ends are repeated',
  'stepless-episodes': 'Episodes without a step',
  'lost-last-actions': 'Last actions were never stored',
  'lost-final-observations': 'Final observations were never stored',

  'non-finite-values': 'NaN or infinite values',
  'corrupt-image': 'Corrupt images',
  'action-length': 'Actions do not match their spec',
  'discrete-out-of-range': 'Discrete actions outside their branch',
  'continuous-out-of-range': 'Continuous actions outside -1 to 1',
  'masked-actions': 'Forbidden actions were chosen',
  'zero-actions': 'Every action is zero',
  'idle-stretches': 'Long idle stretches',
  'dead-channels': 'Observations that never change',
  'black-camera': 'Black camera',
  'frozen-camera': 'Frozen camera',
  'one-step-episodes': 'One-step episodes',
  'unfinished-episodes': 'Unfinished episodes',
  'duplicate-episodes': 'Duplicate episodes',
  'outlier-returns': 'Unusual returns',
  'model-steps': 'A model played some steps',
  'spec-mismatch': 'Spec differs from its neighbours',
  'own-copy': 'A copy of another source',

  edited: 'Edited',
  'padded-values': 'Padded with values that were never recorded',
  'invalid-edits': 'Edit list cannot be used',
  'stale-edits': 'Edits were made for another file',
  'edit-misfit': 'An edit does not fit',
} as const;

export type FindingCode = keyof typeof TITLES;

/** The findings that the owner can settle, and the choices that each may offer. */
export const CHOICES = {
  'timing-unknown': ['late', 'aligned'],
  'action-length': ['widen', 'narrow', 'drop'],
  'discrete-out-of-range': ['shift', 'widen', 'drop'],
  'continuous-out-of-range': ['clip', 'drop'],
  'masked-actions': ['drop'],
  'zero-actions': ['drop'],
  'idle-stretches': ['drop'],
  'black-camera': ['drop'],
  'frozen-camera': ['drop'],
  'one-step-episodes': ['drop'],
  'unfinished-episodes': ['drop'],
  'duplicate-episodes': ['drop'],
  'outlier-returns': ['drop'],
  'model-steps': ['drop', 'keep'],
} as const satisfies Partial<Record<FindingCode, readonly string[]>>;

export type ChoiceId = (typeof CHOICES)[keyof typeof CHOICES][number];

/** The owner's answers, by finding. */
export type Choices = Partial<Record<FindingCode, ChoiceId>>;

/** What an export chooses where the owner has not: an agent should not imitate its own mistakes. */
export function withExportDefaults(choices: Choices = {}): Choices {
  return { ...choices, 'model-steps': choices['model-steps'] ?? 'drop' };
}

export function isFindingCode(code: string): code is FindingCode {
  return Object.hasOwn(TITLES, code);
}
