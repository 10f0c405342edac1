import type { Locator, Page } from '@playwright/test';

export class PreflightPage {
  readonly results: Locator;

  private constructor(readonly page: Page) {
    this.results = page.getByRole('region', { name: 'Results' });
  }

  static async open(page: Page) {
    await page.getByRole('navigation').getByRole('button', { name: 'Preflight' }).click();
    return new PreflightPage(page);
  }

  field(label: string) {
    return this.page.getByLabel(label, { exact: true });
  }

  button(name: string) {
    return this.page.getByRole('main').getByRole('button', { name, exact: true });
  }

  card(name: string) {
    return this.results.getByRole('article', { name });
  }

  async compareWith(option: string) {
    await this.field('Compare with').selectOption({ label: option });
  }

  async check(fields: Record<string, string> = {}) {
    for (const [label, value] of Object.entries(fields)) await this.field(label).fill(value);
    await this.button('Check').click();
  }
}
