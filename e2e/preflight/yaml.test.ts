import { isDeepStrictEqual } from 'node:util';
import { randomInt, randomLcg } from 'd3-random';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../src-main/testing/folders.ts';
import { loadYaml } from '../../src-main/training/yaml/load.ts';
import type { Setting } from '../../src-main/training/yaml/setting.ts';
import { YamlError } from '../../src-main/training/yaml/syntax.ts';
import { TRAINER_ENV } from '../support/outside.ts';
import { judge } from './verdicts.ts';

const CONFIG = `# A comment
behaviors:
  Ball: &ball
    rate: 3.0e-4 # why
    steps: 5e5
    path: "C:/a b.demo"
    name: 'it''s'
    memory: {size: 010, length: 1_000}
    normalize: off
  Cube:
    <<: *ball
    units: [64, 32]
lessons:
  - name: first
    value: -1.5
  - [0, 1]
`;
const SLIPS = ['', '', ...' \t\n:,#"\'-.[]{}0e_\\=%@`?|>*&!\u00a0', '  ', ': '];

/** Such as an anchor on an empty key; docs/preflight.md lists the kinds. */
const KNOWN_DISPUTES = 27;

/** The config with one slip of the hand each. */
function mistyped(count: number) {
  const random = randomInt.source(randomLcg(1));
  const [place, slip, lost] = [random(CONFIG.length), random(SLIPS.length), random(2)];
  const texts = Array.from({ length: count }, () => {
    const at = place();
    return CONFIG.slice(0, at) + SLIPS[slip()] + CONFIG.slice(at + lost());
  });
  return [...new Set(texts)];
}

function typed({ type, value }: Setting) {
  if (type === 'map') return { map: [...value].map(([key, item]) => [key, typed(item)]) };
  return { [type]: type === 'list' ? value.map(typed) : value };
}

function read(text: string) {
  try {
    return typed(loadYaml(text).root);
  } catch (error) {
    if (error instanceof YamlError) return null;
    throw error;
  }
}

test.skipIf(!TRAINER_ENV)('a mistyped file is read or refused as PyYAML does', async () => {
  const texts = mistyped(4000);
  const theirs = await judge('read_yaml.py', texts, temporaryFolder());
  const disputed = texts.flatMap((text, index) => {
    if (isDeepStrictEqual(read(text), theirs[index])) return [];
    const lines = text.split('\n').filter((line) => !CONFIG.split('\n').includes(line));
    return `${JSON.stringify(lines)}: we ${read(text) ? 'read' : 'refuse'}, it ${theirs[index] ? 'reads' : 'refuses'}`;
  });
  console.log(
    `${disputed.length} disputes in ${texts.length} texts, of which PyYAML refuses ${theirs.filter((each) => !each).length}`,
  );
  expect(disputed.length, disputed.join('\n')).toBeLessThanOrEqual(KNOWN_DISPUTES);
});
