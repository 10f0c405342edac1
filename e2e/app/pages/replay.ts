import type { Locator, Page } from '@playwright/test';
import { expect } from '../../support/app.ts';

/** The replay of one file. */
export class ReplayPage {
  readonly timeline: Locator;
  readonly stage: Locator;

  constructor(readonly page: Page) {
    this.timeline = page.getByRole('slider', { name: 'Timeline' });
    this.stage = page.getByRole('group', { name: 'Observations' });
  }

  /** Waits until that step's own frame is the one on screen. */
  async showsStep(step: number) {
    await expect(this.page.locator(`[data-step="${step}"]`)).toBeVisible();
  }

  async scrubTo(step: number) {
    await this.timeline.fill(String(step));
    await this.showsStep(step);
  }

  async tab(name: string) {
    await this.page.getByRole('tab', { name }).click();
    return this.page.getByRole('tabpanel', { name });
  }

  /** The exact values in the Values tab, as the 32-bit floats that they name. */
  async observationValues() {
    const texts = await (await this.tab('Values')).locator('label data').allTextContents();
    return texts.map((text) => Math.fround(Number(text)));
  }

  async actionValues() {
    const rows = (await this.tab('Values')).getByRole('table').locator('tbody tr');
    const column = async (index: number) =>
      (await rows.locator(`td:nth-of-type(${index})`).allTextContents()).map((text) =>
        Math.fround(Number(text)),
      );
    return { recorded: await column(1), repaired: await column(2) };
  }

  /** The bytes of the first camera, channels first. */
  cameraBytes() {
    return this.stage
      .locator('figure canvas')
      .first()
      .evaluate((canvas: HTMLCanvasElement) => {
        const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
        return [0, 1, 2].flatMap((colour) => [...data].filter((_, index) => index % 4 === colour));
      });
  }
}
