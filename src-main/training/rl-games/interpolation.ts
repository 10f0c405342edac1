// OmegaConf's `${…}`, with the four resolvers that IsaacGymEnvs registers.
import type { Problems } from '../preflight/findings.ts';
import { isTruthy } from '../preflight/values.ts';
import { resolveScalar } from '../yaml/scalars.ts';
import { at, type Content, type Path, type Setting } from '../yaml/setting.ts';
import { MAX_DEPTH } from '../yaml/syntax.ts';

const MAX_TEXT_LENGTH = 10_000;

type Value = Content | Setting;

const asText = (value: Value | undefined): string => (value && 'text' in value ? value.text : '');
const truth = (value: boolean): Content => ({
  type: 'bool',
  value,
  text: value ? 'True' : 'False',
});
const words = (text: string): Content => ({ type: 'str', value: text, text });

const RESOLVERS = new Map<string, (...values: Value[]) => Value | undefined>([
  ['resolve_default', (fallback, given?: Value) => (given?.value === '' ? fallback : given)],
  ['if', (test, yes?: Value, no?: Value) => (isTruthy(test) ? yes : no)],
  ['eq', (a, b) => truth(asText(a).toLowerCase() === asText(b).toLowerCase())],
  [
    'contains',
    (part, whole) => truth(asText(whole).toLowerCase().includes(asText(part).toLowerCase())),
  ],
]);

/** Whether only a running program could tell the value. */
export function isUnresolved(setting: Value | undefined): boolean {
  return setting?.type === 'str' && setting.value.includes('${');
}

/** Thrown to leave a value unresolved. With a message, the trainer would stop there too. */
class DeadEnd extends Error {}

/** `isWhole` says that no file is missing, so that a reference to nothing is the config's fault. */
export function resolveAll(root: Setting, isWhole: boolean, problems: Problems): Setting {
  const resolved = new Map<string, Setting>();

  function resolve(setting: Setting, position: Path, depth: number): Setting {
    const key = position.join('\n');
    let result = resolved.get(key);
    if (!result) resolved.set(key, (result = compute(setting, position, depth + 1)));
    return result;
  }

  function compute(setting: Setting, position: Path, depth: number): Setting {
    const inner = (child: Setting, key: string | number): Setting =>
      resolve(child, [...position, String(key)], depth);
    if (setting.type === 'list') return { ...setting, value: setting.value.map(inner) };
    if (setting.type === 'map')
      return {
        ...setting,
        value: new Map([...setting.value].map(([key, child]) => [key, inner(child, key)])),
      };
    if (!isUnresolved(setting)) return setting;
    try {
      const value = evaluate(setting.text, position, depth);
      const origin = 'place' in value ? (value.origin ?? value) : undefined;
      return {
        ...value,
        path: setting.path,
        place: setting.place,
        isOverride: setting.isOverride ?? false,
        origin,
      };
    } catch (error) {
      if (!(error instanceof DeadEnd)) throw error;
      if (error.message)
        problems.add(
          'error',
          'bad-reference',
          setting,
          `"${setting.text.slice(0, 200)}" ${error.message}.`,
        );
      return setting;
    }
  }

  function evaluate(text: string, position: Path, depth: number): Value {
    if (depth > 2 * MAX_DEPTH) throw new DeadEnd('leads in a circle');
    const parts = piecesOf(text);
    const values = parts.map((part) =>
      part.startsWith('${')
        ? expression(part.slice(2, -1).trim(), position, depth + 1)
        : words(part),
    );
    const whole = values.length === 1 ? values[0]! : words(values.map(asText).join(''));
    if (asText(whole).length > MAX_TEXT_LENGTH)
      throw new DeadEnd(`grows past ${MAX_TEXT_LENGTH} characters`);
    return whole;
  }

  function expression(body: string, position: Path, depth: number): Value {
    const [, name, rest] = /^([\w.]+):(.*)$/s.exec(body) ?? [];
    if (name === undefined) return follow(asText(evaluate(body, position, depth)), position, depth);
    const resolver = RESOLVERS.get(name);
    if (!resolver) throw new DeadEnd();
    const value = resolver(...argumentsOf(rest!).map((text) => argument(text, position, depth)));
    if (!value) throw new DeadEnd(`gives ${name} too few arguments`);
    return value;
  }

  function argument(text: string, position: Path, depth: number): Value {
    const [, , quoted] = /^(["'])(.*)\1$/s.exec(text) ?? [];
    if (quoted !== undefined || text.includes('${'))
      return evaluate(quoted ?? text, position, depth);
    return { ...resolveScalar(text, 'omegaconf'), text };
  }

  /** One leading dot is the section that holds the reference, and each further one goes up. */
  function follow(reference: string, position: Path, depth: number): Setting {
    const dots = /^\.*/.exec(reference)![0].length;
    const start = dots === 0 ? [] : position.slice(0, -dots);
    const target = [...start, ...reference.split(/[.[\]]/).filter(Boolean)];
    // A section on the way can itself be a reference.
    const found = target.reduce<Setting | undefined>((parent, key, index) => {
      const child = at(parent, key);
      const isNeeded = isUnresolved(child) || index === target.length - 1;
      return child && isNeeded ? resolve(child, target.slice(0, index + 1), depth) : child;
    }, root);
    if (isUnresolved(found)) throw new DeadEnd();
    if (found && dots <= position.length) return found;
    throw new DeadEnd(
      isWhole
        ? `refers to ${target.join('.')}, which the composed config does not have. Check the name and the number of dots`
        : '',
    );
  }

  return resolve(root, [], 0);
}

/** Cuts text into plain stretches and whole, outermost `${…}`. */
function piecesOf(text: string): string[] {
  const pieces = [''];
  let open = 0;
  for (const token of text.split(/(\$\{|\})/)) {
    if (token === '${' && open++ === 0) pieces.push('');
    pieces.push(pieces.pop()! + token);
    if (token === '}' && open > 0 && --open === 0) pieces.push('');
  }
  if (open > 0) throw new DeadEnd('lacks a closing brace');
  return pieces.filter(Boolean);
}

/** Cuts at the commas that are in no inner `${…}`. */
function argumentsOf(text: string): string[] {
  const texts = [''];
  for (const piece of piecesOf(text)) {
    const [first = '', ...others] = piece.startsWith('${') ? [piece] : piece.split(',');
    texts.push(texts.pop()! + first, ...others);
  }
  return texts.map((argument) => argument.trim());
}
