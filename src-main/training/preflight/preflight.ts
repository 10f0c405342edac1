import { explain } from '../../demo/errors.ts';
import { bySeverity } from '../../doctor/finding.ts';
import { readConfigFile } from '../config-file.ts';
import { checkFlatConfig, isFlatConfig } from '../mlagents/flat-config.ts';
import { checkMlAgents } from '../mlagents/check.ts';
import { checkRlGames, isRlGamesConfig } from '../rl-games/check.ts';
import { fixIn, isConfigCode, lineOf, Problems, toConfigFinding } from './findings.ts';
import type { ConfigFinding, Problem } from './findings.ts';
import { readSettings } from './read-settings.ts';
import type { Surroundings } from './surroundings.ts';

/** One fix can uncover the next, as a renamed section does with the keys in it. */
const MAX_FIXES = 200;
/** Each fix means another reading, so a huge file gets fewer. */
const MAX_CHARACTERS_READ = 2 ** 21;

export interface ConfigReport {
  readonly path: string;
  readonly findings: readonly ConfigFinding[];
}

export interface FixedConfig {
  /** What to save, in the line ends of the original. */
  readonly text: string;
  readonly applied: readonly string[];
  /** What is still wrong, by the lines of the new text. */
  readonly findings: readonly ConfigFinding[];
}

/** Says what would stop or spoil a run. A file that cannot be read is a finding, too. */
export async function preflight(path: string, surroundings: Surroundings): Promise<ConfigReport> {
  try {
    const { text } = await readConfigFile(path);
    return { path, findings: findingsOf(path, await diagnose(text, path, surroundings)) };
  } catch (error) {
    const { code, message } = explain(error);
    const problem = {
      code: isConfigCode(code) ? code : 'internal-error',
      message,
      subject: lineOf(path),
    } as const;
    return { path, findings: findingsOf(path, [{ ...problem, severity: 'error' }]) };
  }
}

/** The config with every fix made. The file itself is left as it is. */
export async function fixConfig(path: string, surroundings: Surroundings): Promise<FixedConfig> {
  const file = await readConfigFile(path);
  const applied: string[] = [];
  let { text } = file;
  for (;;) {
    const problems = await diagnose(text, path, surroundings);
    // One at a time, since two fixes can be about the same key.
    const fix = problems
      .map((problem) => fixIn(path, problem))
      .find((candidate) => candidate && candidate.edit(text) !== text);
    if (!fix || applied.length >= Math.min(MAX_FIXES, MAX_CHARACTERS_READ / text.length))
      return { text: file.inOwnStyle(text), applied, findings: findingsOf(path, problems) };
    applied.push(fix.label);
    text = fix.edit(text);
  }
}

async function diagnose(
  text: string,
  path: string,
  surroundings: Surroundings,
): Promise<Problem[]> {
  const problems = new Problems();
  const root = readSettings(text, path, 'pyyaml', problems);
  if (!root) return problems.all;
  if (root.type !== 'map') {
    const message = `The file ${root.type === 'null' ? 'is empty' : 'has no "key: value" lines at its top level'}. A config for ML-Agents starts with "behaviors:", and one for rl_games with "params:".`;
    problems.add('error', 'not-a-config', root, message);
  } else if (isRlGamesConfig(root)) return checkRlGames(text, root, surroundings, problems);
  else if (isFlatConfig(root)) await checkFlatConfig(text, root, surroundings, problems);
  else await checkMlAgents(root, surroundings, problems);
  return problems.all;
}

function findingsOf(path: string, problems: readonly Problem[]): ConfigFinding[] {
  return problems
    .map((problem) => toConfigFinding(path, problem))
    .sort((a, b) => bySeverity(a, b) || a.line - b.line);
}
