import { OPERATIONS, type Field, type Operation, type OperationName } from './operations.ts';

const NUMERIC_KINDS: readonly Field['kind'][] = ['whole', 'number', 'step', 'sensor'];

function fieldsOf(op: OperationName): [name: string, field: Field][] {
  return Object.entries<Field>(OPERATIONS[op].fields);
}

/** Such as "sensor:stacks[:from]". */
export function flagSyntax(op: OperationName): string {
  return fieldsOf(op)
    .map(([name, { isOptional }], index) => {
      const part = index === 0 ? name : `:${name}`;
      return isOptional ? `[${part}]` : part;
    })
    .join('');
}

/** The operation that a flag stands for, yet to be validated. Its last value may hold colons. */
export function fromFlag(op: OperationName, text: string): unknown {
  const parts = text.split(':');
  const values = fieldsOf(op).flatMap(([name, { kind }], index, { length }) => {
    const part = parts.slice(index, index + 1 < length ? index + 1 : undefined).join(':');
    if (part.trim() === '') return [];
    return [[name, NUMERIC_KINDS.includes(kind) ? Number(part) : part] as const];
  });
  return { op, ...Object.fromEntries(values) };
}

/** The arguments of `retake edit` for an operation, unquoted. */
export function toFlag(operation: Operation): [flag: string, value: string] {
  const given: Partial<Record<string, string | number>> = operation;
  const values = fieldsOf(operation.op).map(([name]) => given[name]);
  const count = values.findLastIndex((value) => value !== undefined) + 1;
  return [`--${operation.op}`, values.slice(0, count).join(':')];
}
