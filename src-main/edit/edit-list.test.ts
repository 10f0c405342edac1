import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../testing/folders.ts';
import { editListText, parseOperation, readEditList } from './edit-list.ts';
import { fromFlag, toFlag } from './flags.ts';
import { NOTHING, toList, tryNumbers } from './number-list.ts';
import { EDIT_LIMITS, OPERATIONS } from './operations.ts';

/** Every later release must open this as it stands. */
const VERSION_1 = `{
  "version": 1,
  "source": {"sha256":"00ff","frames":90},
  "operations": [
    {"op":"drop-episodes","episodes":"1,4-6"},
    {"op":"keep-episodes","episodes":"2"},
    {"op":"restore-episodes","episodes":"4"},
    {"op":"keep-return","min":-0.5,"max":2},
    {"op":"keep-length","max":9},
    {"op":"keep-best","count":3},
    {"op":"trim","start":1,"end":2},
    {"op":"cut-steps","first":3,"last":4},
    {"op":"keep-steps","first":0,"last":80},
    {"op":"cut-idle","steps":20},
    {"op":"cut-choice","branch":0,"choice":2},
    {"op":"split-at","step":7},
    {"op":"split-every","steps":50},
    {"op":"scale-rewards","factor":0.1,"offset":-1},
    {"op":"replace-rewards","step":0,"final":1},
    {"op":"select-sensors","sensors":"1,0"},
    {"op":"pad-sensor","at":2,"shape":"4","name":"ObservableAttribute:Agent.Fuel"},
    {"op":"select-channels","sensor":0,"channels":"0-2"},
    {"op":"pad-channels","sensor":0,"count":2,"at":1,"value":0.5},
    {"op":"restack","sensor":0,"stacks":3,"from":1},
    {"op":"resize","sensor":1,"width":64,"height":48},
    {"op":"grey","sensor":1},
    {"op":"store","sensor":1,"encoding":"png","mapping":"0,x,x"},
    {"op":"select-actions","continuous":"1,0","branches":"0"},
    {"op":"pad-actions","continuous":1,"branches":"3"},
    {"op":"map-branch","branch":0,"choices":"0,1,x","size":2},
    {"op":"rename","name":"Läufer"}
  ]
}
`;

function read(content: string | Uint8Array) {
  return readEditList(join(temporaryFolder({ 'list.json': content }), 'list.json'));
}

const listOf = (...operations: unknown[]) => JSON.stringify({ version: 1, operations });

test('a list of version 1 opens, and is written back the same', () => {
  expect(editListText(read(VERSION_1))).toBe(VERSION_1);
});

test('a byte order mark and CRLF change nothing', () => {
  expect(read(`\ufeff${VERSION_1.replaceAll('\n', '\r\n')}`)).toEqual(read(VERSION_1));
});

test('every operation can be given as a flag', () => {
  const { operations } = read(VERSION_1);
  expect(operations.map(({ op }) => op)).toEqual(Object.keys(OPERATIONS));
  for (const operation of operations) {
    const [flag, value] = toFlag(operation);
    expect(parseOperation(fromFlag(operation.op, value), flag)).toEqual(operation);
  }
});

test.each([
  ['a trailing comma', '{"version":1,"operations":[],}', 'It is not JSON in UTF-8'],
  ['UTF-16', Buffer.from(`\ufeff${VERSION_1}`, 'utf16le'), 'save it again as UTF-8'],
  ['no object', 'null', 'The edit list must be an object'],
  ['no version', '{"operations":[]}', '"version" must be 1'],
  ['a later version', '{"version":2,"steps":[]}', 'A newer Retake wrote'],
  ['an unknown operation', listOf({ op: 'blur' }), 'Edit 1 has no "op" that this Retake knows'],
  ['a misspelt field', listOf({ op: 'trim', start: 1, ende: 2 }), 'has no field "ende"'],
  ['a quoted number', listOf({ op: 'keep-best', count: '3' }), '"count" must be a whole number'],
  ['no value', listOf({ op: 'keep-return' }), 'needs at least one value'],
  ['a reversed stretch', listOf({ op: 'cut-steps', first: 5, last: 2 }), 'ends before it starts'],
  ['a vast range', listOf({ op: 'drop-episodes', episodes: '1-999999999' }), '1000000 at most'],
  ['a line break in a name', listOf({ op: 'rename', name: 'a\nb' }), 'must be one line'],
  ['too many operations', listOf(...Array(EDIT_LIMITS.operations + 1).fill(0)), '10000 at most'],
  ['too many bytes', ' '.repeat(EDIT_LIMITS.listBytes + 1), '4 MB at most'],
  ['deep nesting', `{"version":1,"operations":${'['.repeat(1e5)}${']'.repeat(1e5)}}`, 'Edit 1'],
])('%s is refused, naming the file and the cause', (_, content, cause) => {
  expect(() => read(content)).toThrow(/list\.json" cannot be used/);
  expect(() => read(content)).toThrow(cause);
});

test('a list of numbers reads back as it was written', () => {
  const numbers = fc.array(fc.integer({ min: NOTHING, max: 6 }), { minLength: 1 });
  fc.assert(
    fc.property(numbers, (given) => {
      expect(tryNumbers(toList(given))).toEqual(given);
    }),
    { seed: 5 },
  );
});
