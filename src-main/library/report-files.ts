import { escapeUTF8 as escape } from 'entities/escape';
import { counted } from '../demo/words.ts';
import { hasOpenError, type TreatedFinding } from '../doctor/finding.ts';

import type { FileOutcome } from './staging.ts';

const STYLE = `
  :root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; }
  body { max-width: 75rem; margin: 2rem auto; padding: 0 1rem; }
  table { border-collapse: collapse; width: 100%; }
  th, td { border-top: 1px solid #8884; padding: .6rem .75rem; text-align: left; vertical-align: top; }
  tbody th { font-weight: 500; overflow-wrap: anywhere; width: 24%; }
  td:not(:last-child) { white-space: nowrap; font-variant-numeric: tabular-nums; }
  summary { cursor: pointer; } details p { margin: .2rem 0 .6rem 1rem; }
  .error { color: #e5484d; } .warning { color: #b9770e; } .fixed { color: #2b9a66; }`;

/** Leaves out whether each file was new in this run, so that an idle run changes nothing. */
export function reportAsJson(files: readonly FileOutcome[]): string {
  const entries = files.map(({ path, output, before, after, lost, findings }) => {
    return { path, output, before, after, lost, findings };
  });
  // A file a line: indented, the report of a large batch is several times the size.
  return `[\n${entries.map((entry) => JSON.stringify(entry)).join(',\n')}\n]\n`;
}

/** One page with no script, which needs nothing else to be read. */
export function reportAsHtml(files: readonly FileOutcome[]): string {
  const written = files.filter(({ output }) => output).length;
  const open = files.filter(hasOpenError).length;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Retake repair report</title>
<style>${STYLE}</style>
<h1>Repair report</h1>
<p>${written} of ${counted(files.length, 'file')} written; ${open} with an error that remains.</p>
<table>
<thead><tr><th>File<th>Before<th>After<th>Lost<th>Findings</thead>
<tbody>
${files.map(row).join('\n')}
</tbody>
</table>
</html>
`;
}

function row({ path, before, after, lost, findings }: FileOutcome): string {
  const size = (totals: { steps: number; episodes: number }): string =>
    `${counted(totals.steps, 'step')}<br>${counted(totals.episodes, 'episode')}`;
  const cells = [
    before ? size(before) : 'unreadable',
    after ? size(after) : 'not written',
    lost.steps + lost.bytes > 0
      ? `${counted(lost.steps, 'step')}<br>${counted(lost.bytes, 'byte')}`
      : '',
    findings.map(finding).join(''),
  ];
  return `<tr><th scope="row">${escape(path)}${cells.map((cell) => `<td>${cell}`).join('')}`;
}

function finding({ severity, title, message, applied }: TreatedFinding): string {
  const state = applied ? 'fixed' : severity;
  return (
    `<details${state === 'error' ? ' open' : ''}>` +
    `<summary><b class="${state}">${state}</b> ${escape(title)}</summary>` +
    `<p>${escape(message)}${applied ? ` <b>Fix:</b> ${escape(applied)}.` : ''}</p></details>`
  );
}
