import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { preflightOn } from '../../testing/configs.ts';
import { loadYaml } from './load.ts';
import { literal } from './scalars.ts';
import { at } from './setting.ts';

const valueOf = (word: string, dialect?) => at(loadYaml(`a: ${word}`, '', dialect).root, 'a').value;

describe('YAML', () => {
  test.each([
    ['3e-4', '3e-4'],
    ['5.0e5', '5.0e5'],
    ['3.0e-4', 0.0003],
    ['010', 8],
    ['08', '08'],
    ['1_000', 1000],
    ['1:30', 90],
    ['Off', false],
    ['n', 'n'],
    ['None', 'None'],
    ['"1"', '1'],
  ])('reads %s as Python does', (word, value) => {
    expect(valueOf(word)).toBe(value);
  });

  test('reads 3e-4 as a number for Hydra', () => {
    expect(valueOf('3e-4', 'omegaconf')).toBe(0.0003);
  });

  test('reads back any literal, which is ASCII', () => {
    const values = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.integer(),
      fc.constantFrom('no', '1e3', 1e-7),
    );
    fc.assert(
      fc.property(values, (value) => {
        expect(literal(value)).toMatch(/^[ -~]+$/);
        expect(valueOf(literal(value))).toBe(value);
      }),
      { seed: 1 },
    );
  });
});

describe('a file that no trainer can load', () => {
  const lines = (count: number, line: (index: number) => string) =>
    Array.from({ length: count }, (_, index) => line(index)).join('\n');
  const bomb = `a0: &a0 x\n${lines(20, (n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`)}`;
  const flat = `default:\n${lines(300, (n) => `  k${n}: 1`)}\n${lines(300, (n) => `B${n}: {}`)}`;

  test.each([
    ['an alias bomb', bomb, 'too-large', /aliases/],
    ['deep nesting', `a: ${'['.repeat(100_000)}`, 'too-large', /64 deep/],
    ['an alias of itself', 'a: &a\n  b: *a', 'too-large', /holds itself/],
    ['a huge file', '#'.repeat(2 ** 20), 'too-large', /256 KiB/],
    ['a flat config that multiplies', flat, 'too-large', /every brain/],
    ['a tab', 'a:\n\tb: 1', 'yaml-tab', /spaces/],
    ['a Windows path', 'a: "C:\\Users"', 'yaml-backslash', /single quotes/],
    ['a Markdown fence', '```yaml\na: 1\n```', 'yaml-syntax', /Markdown/],
    ['a no-break space', 'a:\n  b:\xa01\n  c: 2', 'yaml-syntax', /no-break/],
    ['a stray colon', 'a: [1, 2]:\nb: 1', 'yaml-syntax', /colon/],
    ['UTF-16', Buffer.from('\ufeffa: 1', 'utf16le'), 'not-utf8', /UTF-8/],
    ['nothing', '', 'not-a-config', /empty/],
  ])('is refused for %s', async (_, text, code, message) => {
    expect((await preflightOn({ 'c.yaml': text })).findings).toMatchObject([
      { code, severity: 'error', message: expect.stringMatching(message) },
    ]);
  });
});
