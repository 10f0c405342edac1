import type { Page } from '@playwright/test';

/** The Import screen. */
export class ImportPage {
  private constructor(readonly page: Page) {}

  static async open(page: Page) {
    await page.getByRole('button', { name: 'Import data' }).click();
    return new ImportPage(page);
  }

  field(label: string) {
    return this.page.getByLabel(label, { exact: true });
  }

  /** Fills in fields by their labels, and imports. */
  async run(values: Record<string, string> = {}) {
    for (const [label, value] of Object.entries(values)) await this.field(label).fill(value);
    await this.page.getByRole('button', { name: 'Import', exact: true }).click();
  }

  /** In a browser, which sends a copy. */
  async choose(button: string, path: string) {
    const chooser = this.page.waitForEvent('filechooser');
    await this.page.getByRole('button', { name: button }).click();
    await (await chooser).setFiles(path);
  }
}
