import type { Page } from '@playwright/test';

/** Goes to the Repair or Export screen by a button, fills it in and runs it. */
export async function runBatch(page: Page, button: string | RegExp, folder: string) {
  await page.getByRole('button', { name: button }).click();
  await page.getByRole('radio', { name: '1.0 or later' }).check();
  await page.getByLabel('Output folder').fill(folder);
  await page.getByRole('button', { name: /^(Export|Repair)$/ }).click();
}
