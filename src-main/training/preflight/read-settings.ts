import { loadYaml } from '../yaml/load.ts';
import type { YamlDialect } from '../yaml/scalars.ts';
import { nameOf, type Setting } from '../yaml/setting.ts';
import { YamlError } from '../yaml/syntax.ts';
import { lineOf, type ConfigCode, type Fix, type Problems } from './findings.ts';

/** The settings in `text`, or nothing if the trainer's parser would refuse it. */
export function readSettings(
  text: string,
  file: string,
  dialect: YamlDialect,
  problems: Problems,
): Setting | undefined {
  try {
    const { root, repeats } = loadYaml(text, file, dialect);
    for (const { lost, kept } of repeats) {
      const isFatal = dialect === 'omegaconf';
      const fate = isFatal
        ? 'Hydra refuses that'
        : `The trainer silently drops the one on line ${lost.place.line}`;
      const message = `${nameOf(kept)} is given twice in one section. ${fate}. Keep one.`;
      problems.add(isFatal ? 'error' : 'warning', 'repeated-key', kept, message);
    }
    return root;
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    problems.add(
      'error',
      error.code as ConfigCode,
      lineOf(file, error.line),
      error.message,
      syntaxFix(error, text),
    );
    return undefined;
  }
}

function syntaxFix({ code, line }: YamlError, text: string): Fix | undefined {
  const lines = text.split('\n');
  const faulty = lines[line - 1] ?? '';
  const withLine = (mended: string): string =>
    lines.map((old, index) => (index === line - 1 ? mended : old)).join('\n');
  if (code === 'yaml-backslash' && /^[^"']*"[^"']*"[^"]*$/.test(faulty))
    return { label: 'Use single quotes', edit: () => withLine(faulty.replaceAll('"', "'")) };
  if (code !== 'yaml-tab') return undefined;
  if (!/^ *\t\s*[^\s#]/.test(faulty)) {
    const edit = (): string => withLine(faulty.replaceAll('\t', ' ')).replace(/\t+$/gm, '');
    return { label: 'Replace the tab with a space', edit };
  }
  // Among lines that are indented with spaces, nobody can tell how deep a tab was meant to be.
  if (/^\t* +[^\s#]/m.test(text)) return undefined;
  return {
    label: 'Indent with spaces',
    edit: () => text.replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length)),
  };
}
