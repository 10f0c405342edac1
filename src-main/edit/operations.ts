/** Far above real use; docs/editing.md lists them. */
export const EDIT_LIMITS = {
  listBytes: 4 * 2 ** 20,
  operations: 10_000,
  /** Numbers that one list such as "0-3,7" stands for. */
  listedNumbers: 1_000_000,
  /** Values in one edited observation. */
  observationValues: 2 ** 24,
  imageSide: 4096,
  stacks: 1024,
  nameLength: 256,
} as const;

interface FieldValues {
  whole: number;
  number: number;
  /** A position on the replay's timeline. */
  step: number;
  /** An index into the sensors as earlier operations left them. */
  sensor: number;
  /** Such as "0-3,7". */
  list: string;
  /** A list in which "x" stands for nothing. */
  mapping: string;
  name: string;
  encoding: 'png' | 'floats';
}

export interface Field {
  readonly kind: keyof FieldValues;
  readonly label: string;
  readonly min?: number;
  readonly max?: number;
  readonly isOptional?: true;
}

export interface OperationKind {
  readonly group: 'Episodes' | 'Steps' | 'Rewards' | 'Observations' | 'Actions' | 'Behaviour';
  readonly title: string;
  /** In the order in which its flag takes them. */
  readonly fields: Readonly<Record<string, Field>>;
}

const field = <Kind extends Field['kind']>(
  kind: Kind,
  label: string,
  min?: number,
  max?: number,
): Field & { kind: Kind } => ({ kind, label, min, max });

const optional = <Given extends Field>(given: Given): Given & { isOptional: true } => ({
  ...given,
  isOptional: true,
});

const kind = <Fields extends OperationKind['fields']>(
  group: OperationKind['group'],
  title: string,
  fields: Fields,
): Omit<OperationKind, 'fields'> & { fields: Fields } => ({ group, title, fields });

const episodes = field('list', 'Episodes');
const stretch = { first: field('step', 'First step'), last: field('step', 'Last step') };
const sensor = field('sensor', 'Sensor');
const branch = field('whole', 'Branch');
const padding = optional(field('number', 'Fill with'));

/** Every operation. The stored format, the flags and the app's form all follow from this table. */
export const OPERATIONS = {
  'drop-episodes': kind('Episodes', 'Drop episodes', { episodes }),
  'keep-episodes': kind('Episodes', 'Keep only some episodes', { episodes }),
  'restore-episodes': kind('Episodes', 'Bring back dropped episodes', { episodes }),
  'keep-return': kind('Episodes', 'Keep episodes by return', {
    min: optional(field('number', 'At least')),
    max: optional(field('number', 'At most')),
  }),
  'keep-length': kind('Episodes', 'Keep episodes by length', {
    min: optional(field('whole', 'At least')),
    max: optional(field('whole', 'At most')),
  }),
  'keep-best': kind('Episodes', 'Keep the best episodes', { count: field('whole', 'How many', 1) }),

  trim: kind('Steps', 'Trim every episode', {
    start: optional(field('whole', 'Steps off the start')),
    end: optional(field('whole', 'Steps off the end')),
  }),
  'cut-steps': kind('Steps', 'Cut a stretch', stretch),
  'keep-steps': kind('Steps', 'Keep only a stretch', stretch),
  'cut-idle': kind('Steps', 'Cut idle stretches', { steps: field('whole', 'Shortest stretch', 1) }),
  'cut-choice': kind('Steps', 'Cut the steps that take a choice', {
    branch,
    choice: field('whole', 'Choice'),
  }),
  'split-at': kind('Steps', 'Start a new episode at a step', { step: field('step', 'Step') }),
  'split-every': kind('Steps', 'Split long episodes', { steps: field('whole', 'Most steps', 1) }),

  'scale-rewards': kind('Rewards', 'Rescale rewards', {
    factor: field('number', 'Multiply by'),
    offset: optional(field('number', 'Then add')),
  }),
  'replace-rewards': kind('Rewards', 'Replace rewards', {
    step: field('number', 'For each step'),
    final: optional(field('number', 'For the step that ends the task')),
  }),

  'select-sensors': kind('Observations', 'Drop or reorder sensors', {
    sensors: field('list', 'Sensors to keep, in order'),
  }),
  'pad-sensor': kind('Observations', 'Pad with a new sensor', {
    at: field('whole', 'Position'),
    shape: field('list', 'Shape'),
    value: padding,
    name: optional(field('name', 'Name')),
  }),
  'select-channels': kind('Observations', 'Drop or reorder channels', {
    sensor,
    channels: field('list', 'Channels to keep, in order'),
  }),
  'pad-channels': kind('Observations', 'Pad with new channels', {
    sensor,
    count: field('whole', 'How many', 1, EDIT_LIMITS.listedNumbers),
    at: optional(field('whole', 'Position')),
    value: padding,
  }),
  restack: kind('Observations', 'Change the stack count', {
    sensor,
    stacks: field('whole', 'New count', 1, EDIT_LIMITS.stacks),
    from: optional(field('whole', 'Recorded count', 1, EDIT_LIMITS.stacks)),
  }),
  resize: kind('Observations', 'Resize a camera', {
    sensor,
    width: field('whole', 'Width', 1, EDIT_LIMITS.imageSide),
    height: field('whole', 'Height', 1, EDIT_LIMITS.imageSide),
  }),
  grey: kind('Observations', 'Make a camera grey', { sensor }),
  store: kind('Observations', "Change a camera's compression", {
    sensor,
    encoding: field('encoding', 'Store as'),
    mapping: optional(field('mapping', 'Channel mapping')),
  }),

  'select-actions': kind('Actions', 'Drop or reorder actions', {
    continuous: optional(field('list', 'Continuous actions to keep')),
    branches: optional(field('list', 'Branches to keep')),
  }),
  'pad-actions': kind('Actions', 'Pad with actions that stay zero', {
    continuous: optional(field('whole', 'Continuous actions to add', 0, EDIT_LIMITS.listedNumbers)),
    branches: optional(field('list', 'Sizes of branches to add')),
  }),
  'map-branch': kind('Actions', "Renumber a branch's choices", {
    branch,
    choices: field('mapping', 'New number of each choice'),
    size: optional(field('whole', 'New size', 1)),
  }),

  rename: kind('Behaviour', 'Rename the behaviour', { name: field('name', 'Name') }),
};

export type OperationName = keyof typeof OPERATIONS;

type ValueOf<Given> = Given extends Field ? FieldValues[Given['kind']] : never;
type OptionalKeys<Fields> = {
  [Key in keyof Fields]: Fields[Key] extends { isOptional: true } ? Key : never;
}[keyof Fields];
type Values<Fields> = {
  readonly [Key in Exclude<keyof Fields, OptionalKeys<Fields>>]: ValueOf<Fields[Key]>;
} & { readonly [Key in OptionalKeys<Fields>]?: ValueOf<Fields[Key]> };

export type Operation<Name extends OperationName = OperationName> = {
  [Each in Name]: { readonly op: Each } & Values<(typeof OPERATIONS)[Each]['fields']>;
}[Name];

/** One function for each of some operations. */
export type Handlers<Names extends OperationName, Context, Result> = {
  readonly [Name in Names]: (operation: Operation<Name>, context: Context) => Result;
};

/** Calls the operation's handler, if there is one. */
export function dispatch<Context, Result>(
  handlers: Partial<Handlers<OperationName, Context, Result>>,
  operation: Operation,
  context: Context,
): Result | undefined {
  type Handler = (operation: Operation, context: Context) => Result;
  return (handlers[operation.op] as Handler | undefined)?.(operation, context);
}

/** Whether it names episodes or steps, and so means something else in another recording. */
export function isPositional({ op }: Operation): boolean {
  const { fields }: OperationKind = OPERATIONS[op];
  return Object.values(fields).some((given) => given === episodes || given.kind === 'step');
}

/** Whether it writes values that were never recorded. */
export function isPadding({ op }: Operation): boolean {
  return op.startsWith('pad-');
}
