/** PyYAML reads ML-Agents' and rl_games' own files; OmegaConf reads those that Hydra composes. */
export type YamlDialect = 'pyyaml' | 'omegaconf';

export type Scalar =
  | { readonly type: 'null'; readonly value: null }
  | { readonly type: 'bool'; readonly value: boolean }
  | { readonly type: 'int' | 'float'; readonly value: number }
  | { readonly type: 'str' | 'date'; readonly value: string };

const NULL = /^(~|null|Null|NULL|)$/;
const TRUE = /^(yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE = /^(no|No|NO|false|False|FALSE|off|Off|OFF)$/;
const INT = /^[-+]?(0b[01_]+|0x[\da-fA-F_]+|0[0-7_]*|[1-9][\d_]*(:[0-5]?\d)*)$/;
/** A float needs a dot, and its exponent a sign: `3e-4` and `5.0e5` are text. */
const FLOAT = /^(([-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)([eE][-+]\d+)?|[-+]?\d[\d_]*(:[0-5]?\d)+\.\d*)$/;
const NON_FINITE = /^([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$/;
const LOOSE_FLOAT = /^[-+]?\d[\d_]*(\.[\d_]*)?[eE][-+]?\d+$/;
const DATE = /^\d{4}-\d\d-\d\d([Tt ]\d\d?:\d\d:\d\d.*)?$/;

/** What an unquoted word means to Python, whose YAML 1.1 differs from every JavaScript schema. */
export function resolveScalar(text: string, dialect: YamlDialect): Scalar {
  if (NULL.test(text)) return { type: 'null', value: null };
  if (TRUE.test(text) || FALSE.test(text)) return { type: 'bool', value: TRUE.test(text) };
  if (INT.test(text))
    return { type: 'int', value: numberIn(text.replace(/(?<=^[-+]?0)(?=_*\d)/, 'o')) };
  if (NON_FINITE.test(text))
    return { type: 'float', value: Number(text.replace(/\.inf/i, 'Infinity')) };
  if (FLOAT.test(text) || (dialect === 'omegaconf' && LOOSE_FLOAT.test(text)))
    return { type: 'float', value: numberIn(text) };
  return { type: dialect === 'pyyaml' && DATE.test(text) ? 'date' : 'str', value: text };
}

/** Colons count in sixties, as in a time of day. */
function numberIn(text: string): number {
  const places = text.replace(/^[-+]|_/g, '').split(':');
  const size = places.reduce((sum, place) => sum * 60 + Number(place), 0);
  return text.startsWith('-') ? -size : size;
}

/** A value as YAML that every dialect reads back as it is. */
export function literal(value: Scalar['value']): string {
  if (typeof value === 'number') return String(value).replace(/^(-?\d+)e/, '$1.0e');
  if (typeof value !== 'string') return String(value);
  const isPlain = /^[a-z_]\w*$/i.test(value) && resolveScalar(value, 'pyyaml').type === 'str';
  return isPlain ? value : toAscii(JSON.stringify(value));
}

/** On Windows a trainer reads its config in the local code page. For double-quoted text only. */
export function toAscii(yaml: string): string {
  return yaml.replace(/[^\n -~]/gu, (character) => {
    return `\\U${character.codePointAt(0)!.toString(16).padStart(8, '0')}`;
  });
}
