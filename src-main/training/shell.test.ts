import { execFileSync } from 'node:child_process';
import { afterEach, expect, test, vi } from 'vitest';
import { commandLine } from './shell.ts';

const WORDS = ['my takes', "it's", '$(date)', '`date`', 'a"b', 'x;y&z'];

afterEach(() => vi.unstubAllGlobals());

test.skipIf(process.platform === 'win32')('a POSIX shell gets each word as it was', () => {
  const printed = execFileSync('sh', ['-c', commandLine('printf', '%s\\n', ...WORDS)]);
  expect(String(printed).trimEnd().split('\n')).toEqual(WORDS);
});

test('on Windows, nothing is left for PowerShell to expand', () => {
  vi.stubGlobal('process', { ...process, platform: 'win32' });
  expect(commandLine(...WORDS)).toBe('"my takes" "it\'s" "`$(date)" "``date``" "a""b" "x;y&z"');
});
