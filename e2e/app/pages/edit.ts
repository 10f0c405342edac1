import { expect, type Locator, type Page } from '@playwright/test';
import { runBatch } from './batch.ts';

/** The Edit tab of an open replay. */
export class EditTab {
  readonly panel: Locator;
  readonly entries: Locator;

  private constructor(readonly page: Page) {
    this.panel = page.getByRole('tabpanel', { name: 'Edit' });
    this.entries = this.panel.getByRole('list', { name: 'Edit list' }).getByRole('listitem');
  }

  static async open(page: Page) {
    await page.getByRole('tab', { name: 'Edit' }).click();
    return new EditTab(page);
  }

  button(name: string) {
    return this.panel.getByRole('button', { name, exact: true });
  }

  /** What a row of the effect says will be written. */
  written(row: string) {
    const table = this.panel.getByRole('table', { name: 'Effect of the edits' });
    return table
      .getByRole('row', { name: new RegExp(`^${row}`) })
      .getByRole('cell')
      .last();
  }

  async add(title: string, values: Record<string, string | number> = {}) {
    await this.panel.getByLabel('Add an edit').selectOption({ label: title });
    for (const [label, value] of Object.entries(values)) {
      await this.panel.getByLabel(label, { exact: true }).fill(String(value));
    }
    await this.button('Add the edit').click();
    await expect(this.panel.locator('[aria-busy=true]')).toHaveCount(0);
  }

  /** Moves the cursor on by some steps. */
  async advance(steps: number) {
    const next = this.page.getByRole('button', { name: 'Next step' });
    for (let step = 0; step < steps; step++) await next.click();
  }

  async exportTo(folder: string) {
    await runBatch(this.page, 'Export for training', folder);
  }
}
