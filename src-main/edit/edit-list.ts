import * as z from 'zod/mini';
import { explain, RetakeError } from '../demo/errors.ts';
import { withFileSource } from '../demo/file.ts';
import { NOTHING, tryNumbers } from './number-list.ts';
import { EDIT_LIMITS, OPERATIONS, type Field, type Operation } from './operations.ts';

export const EDIT_LIST_VERSION = 1;

/** The recording that a list's episode and step numbers refer to. */
export interface EditSource {
  readonly sha256: string;
  /** The length of its timeline, which an answer about its action timing can change. */
  readonly frames: number;
}

export interface EditList {
  readonly version: typeof EDIT_LIST_VERSION;
  readonly source?: EditSource;
  readonly operations: readonly Operation[];
}

/** Rewards and observations are stored as 32-bit floats. */
const LARGEST_NUMBER = 1e38;

function fieldSchema({ kind, min = 0, max = 2 ** 31 - 1 }: Field): z.ZodMiniType {
  const within = (low: number, high: number, error: string, isWhole: boolean): z.ZodMiniType =>
    (isWhole ? z.int(error) : z.number(error)).check(z.gte(low, error), z.lte(high, error));
  const text = (error: string, isValid: (value: string) => boolean): z.ZodMiniType =>
    z.string(error).check(z.refine(isValid, error));
  const most = `(${EDIT_LIMITS.listedNumbers} at most)`;
  switch (kind) {
    case 'number':
      return within(-LARGEST_NUMBER, LARGEST_NUMBER, 'must be a number, such as -0.5', false);
    case 'list':
      return text(
        `must list numbers as in "1-4,7" ${most}`,
        (value) => tryNumbers(value)?.includes(NOTHING) === false,
      );
    case 'mapping':
      return text(`must list numbers or x as in "0,2,x,1" ${most}`, (value) => !!tryNumbers(value));
    case 'name':
      return text(
        `must be one line of 1 to ${EDIT_LIMITS.nameLength} characters`,
        (value) =>
          value.trim() !== '' && value.length <= EDIT_LIMITS.nameLength && !/\p{Cc}/u.test(value),
      );
    case 'encoding':
      return z.enum(['png', 'floats'], 'must be png or floats');
    default:
      return within(min, max, `must be a whole number from ${min} to ${max}`, true);
  }
}

/** Strict, since a misspelt field would silently leave an edit undone. */
function strictly(shape: z.core.$ZodLooseShape): z.ZodMiniType {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `has no field "${issue.keys.join('", "')}"`
        : 'must be an object',
  });
}

const OPERATION_SCHEMAS = new Map<unknown, z.ZodMiniType>(
  Object.entries(OPERATIONS).map(([op, { fields }]) => {
    const shape = Object.entries<Field>(fields).map(([name, field]) => {
      const schema = fieldSchema(field);
      return [name, field.isOptional ? z.optional(schema) : schema] as const;
    });
    return [op, strictly({ op: z.literal(op), ...Object.fromEntries(shape) })];
  }),
);

const listSchema = strictly({
  version: z.literal(EDIT_LIST_VERSION, `must be ${EDIT_LIST_VERSION}`),
  source: z.optional(
    strictly({ sha256: z.string('must be a text'), frames: z.int('must be a whole number') }),
  ),
  operations: z
    .array(z.unknown(), 'must be a list')
    .check(z.maxLength(EDIT_LIMITS.operations, `may hold ${EDIT_LIMITS.operations} at most`)),
});

function invalid(cause: string, nextStep?: string): RetakeError {
  return new RetakeError('invalid-edits', cause, nextStep);
}

function parse(schema: z.ZodMiniType, value: unknown, subject: string): unknown {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const { path, message } = error.issues[0]!;
  throw invalid(`${subject}${path.length > 0 ? `: "${path.join('.')}"` : ''} ${message}.`);
}

/** `subject` is what a message calls it. */
export function parseOperation(value: unknown, subject: string): Operation {
  const schema = OPERATION_SCHEMAS.get((value as { op?: unknown } | null)?.op);
  if (!schema) {
    const names = Object.keys(OPERATIONS).join(', ');
    throw invalid(`${subject} has no "op" that this Retake knows.`, `It knows ${names}.`);
  }
  const operation = parse(schema, value, subject) as Operation;
  const given: Partial<Record<string, unknown>> = operation;
  if (Object.values(given).filter((each) => each !== undefined).length === 1) {
    throw invalid(`${subject} needs at least one value.`);
  }
  if (Number(given.min ?? given.first) > Number(given.max ?? given.last)) {
    throw invalid(`${subject} ends before it starts.`, 'Give the lower number first.');
  }
  return operation;
}

export function parseEditList(value: unknown): EditList {
  const version = (value as { version?: unknown } | null)?.version;
  if (typeof version === 'number' && version > EDIT_LIST_VERSION) {
    throw invalid(
      `A newer Retake wrote this edit list (version ${version}; this one reads ${EDIT_LIST_VERSION}).`,
      'Update Retake.',
    );
  }
  const list = parse(listSchema, value, 'The edit list') as EditList;
  const operations = list.operations.map((operation, index) =>
    parseOperation(operation, `Edit ${index + 1}`),
  );
  return { ...list, operations };
}

export function editListOf(operations: readonly Operation[], source?: EditSource): EditList {
  return parseEditList({ version: EDIT_LIST_VERSION, source, operations });
}

/** One operation a line, so that it is easy to edit and to compare. */
export function editListText({ version, source, operations }: EditList): string {
  const lines = operations.map((operation) => `\n    ${JSON.stringify(operation)}`);
  const sourceLine = source ? `\n  "source": ${JSON.stringify(source)},` : '';
  const text = `{\n  "version": ${version},${sourceLine}\n  "operations": [${lines.join(',')}\n  ]\n}\n`;
  if (Buffer.byteLength(text) > EDIT_LIMITS.listBytes) throw tooLarge();
  return text;
}

export function readEditList(path: string): EditList {
  try {
    const text = withFileSource(path, (file) => {
      if (file.size > EDIT_LIMITS.listBytes) throw tooLarge();
      return new TextDecoder().decode(file.read(0, file.size));
    });
    return parseEditList(JSON.parse(text));
  } catch (error) {
    const reason =
      error instanceof SyntaxError
        ? `It is not JSON in UTF-8 (${error.message}). Mend it, or save it again as UTF-8.`
        : explain(error).message;
    throw invalid(`The edit list "${path}" cannot be used.`, reason);
  }
}

function tooLarge(): RetakeError {
  return invalid(`An edit list may take ${EDIT_LIMITS.listBytes / 2 ** 20} MB at most.`);
}
