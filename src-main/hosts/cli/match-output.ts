import Table from 'cli-table3';
import type { DemoMatch, MatchCell, MatchReport, MatchVerdict } from '../../service/types.ts';
import { listed } from '../../service/vocabulary.ts';
import { plain, print, printError, printHeading } from './terminal.ts';

const VERDICTS: Record<MatchVerdict, string> = {
  fits: 'The trainer takes this demo for this game.',
  misordered: 'The trainer takes this demo, but its sensors are in another order. To fit:',
  remappable: 'The trainer refuses this demo. To fit:',
  'needs-padding': 'The trainer refuses this demo. To fit, with values that were never recorded:',
  unfit: 'The trainer refuses this demo, and no remap is offered:',
};

export function printMatches({ matches, unreadable }: MatchReport): void {
  for (const match of matches) {
    printHeading(listed(match.paths, 3));
    print(sideBySide(match));
    print(VERDICTS[match.verdict]);
    for (const step of [...match.remap, ...match.obstacles]) print(`  ${plain(step)}`);
    if (match.assumptions.length > 0) print(plain(match.assumptions.join(' ')));
    if (match.command) print(`Remap with: ${plain(match.command)}`);
  }
  for (const { path, error } of unreadable) printError(`${path}: ${error}`);
}

function sideBySide({ behaviors, rows }: DemoMatch): string {
  const table = new Table({
    head: ['', plain(`Demo: ${behaviors.demo}`), plain(`Game: ${behaviors.game}`), ''],
    style: { head: [], border: [], compact: true },
  });
  const shown = (cell: MatchCell | undefined): string =>
    cell ? plain(`${cell.size} ${cell.name ?? ''}`.trim()) : 'none';
  for (const { label, demo, game, isSame } of rows)
    table.push([label, shown(demo), shown(game), isSame ? '' : 'differs']);
  return table.toString();
}
