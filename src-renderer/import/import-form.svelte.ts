import type { ColumnMap, ImportReport } from '#service';
import { app } from '../app/app.svelte.ts';
import { service } from '../app/connection.ts';
import { Task } from '../app/task.svelte.ts';
import { fileName } from '../ui/format.ts';

export type Role = keyof ColumnMap;

const items = (text: string): string[] => text.split(',').flatMap((item) => item.trim() || []);

/** What stands on the form for each flag that the service's advice names. */
const CONTROLS = {
  '--map': 'Name the columns',
  '--branches': 'Discrete branches',
  '--decimal-comma': 'Decimal comma',
  '--reward-on-arrival': 'Reward on arrival',
};

export function inOwnWords(advice: string): string {
  return Object.entries(CONTROLS).reduce(
    (text, [flag, label]) =>
      text.replace(new RegExp(`\\(${flag}[^)]*\\)`, 'g'), `(see “${label}”)`),
    advice,
  );
}

/** One screen's import, which can be run again until the columns are taken rightly. */
export class ImportForm {
  path = $state('');
  /** Follows the data's name until the person gives another. */
  out = $derived(
    this.path &&
      app.inHome(
        'imports',
        `${fileName(this.path.replace(/[\\/]+$/, '')).replace(/\.\w+$/, '')}.demo`,
      ),
  );
  behavior = $state('');
  branches = $state('');
  /** Names with commas between them. */
  columns = $state<Partial<Record<Role, string>>>({});
  showsColumns = $state(false);
  decimalComma = $state(false);
  rewardOnArrival = $state(false);
  readonly task = new Task<ImportReport>();

  async run(): Promise<void> {
    const given = Object.entries(this.columns).map(([role, text]) => [role, items(text)] as const);
    const branches = items(this.branches).map(Number);
    await this.task.run(() =>
      service.importDemo(this.path, {
        out: this.out,
        behavior: this.behavior.trim() || undefined,
        branches: branches.length > 0 ? branches : undefined,
        map: Object.fromEntries(given.filter(([, names]) => names.length > 0)),
        decimalComma: this.decimalComma,
        rewardOnArrival: this.rewardOnArrival,
        target: app.settings?.target,
      }),
    );
    this.showsColumns ||= this.task.problem?.includes('(--map') ?? false;
  }
}
