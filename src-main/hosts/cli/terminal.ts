import { styleText } from 'node:util';
import type { Observer } from '../../service/commands/with-runner.ts';
import type { ConfigFinding, Finding, Progress } from '../../service/types.ts';

export const ExitCode = { Fine: 0, Failed: 1, WrongCall: 2 } as const;

const COLOURS = { error: 'red', warning: 'yellow', note: 'dim', fixed: 'green' } as const;
const CLEAR_LINE = '\r\x1b[K';

/** Names come from files, and must not be able to steer the terminal. */
export function plain(text: string): string {
  return text.replace(/\p{Cc}/gu, '\ufffd');
}

export function print(line = ''): void {
  process.stdout.write(`${line}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, undefined, 2));
}

/** For what is no result, and so stays out of a pipe. */
export function printAside(line: string): void {
  process.stderr.write(`${plain(line)}\n`);
}

export function printError(message: string): void {
  printAside(`error: ${message}`);
}

export function printHeading(text: string): void {
  print(styleText('bold', plain(text)));
}

export function printFinding({ severity, code, message, fix, choices }: Finding): void {
  print(`  ${styleText(COLOURS[severity], severity)} ${code}: ${plain(message)}`);
  if (fix) print(`    ${styleText(COLOURS.fixed, 'repair will:')} ${fix}`);
  for (const { id, label } of choices) print(`    --fix ${code}=${id}: ${label}`);
}

export function printConfigFinding(finding: ConfigFinding): void {
  const { severity, code, message, line, file, fix } = finding;
  const place = plain(file ? `${file}:${line}` : `line ${line}`);
  print(`  ${place}: ${styleText(COLOURS[severity], severity)} ${code}: ${plain(message)}`);
  if (fix) print(`    ${styleText(COLOURS.fixed, '--fix will:')} ${plain(fix)}`);
}

export function failIf(hasFailed: boolean): void {
  if (hasFailed) process.exitCode = ExitCode.Failed;
}

/** Aborts at the first Ctrl+C. A second one ends the process as usual. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) {
    process.once(name, () => {
      controller.abort();
    });
  }
  return controller.signal;
}

export function showProgress({ done, total }: Progress): void {
  if (process.stderr.isTTY)
    process.stderr.write(CLEAR_LINE + (done < total ? `${done} of ${total} files` : ''));
}

/** Shows a batch's progress, and cancels it on Ctrl+C. */
export function batchObserver(): Observer {
  return { signal: interruption(), onProgress: showProgress };
}
