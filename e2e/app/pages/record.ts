import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { readDemo } from '../../../src-main/testing/episodes.ts';
import { expect } from '../../support/app.ts';

/** The Record screen, from its set-up to the saved file. */
export class RecordPage {
  private constructor(readonly page: Page) {}

  static async open(page: Page) {
    await page.getByRole('navigation').getByRole('button', { name: 'Record' }).click();
    return new RecordPage(page);
  }

  async start() {
    await this.page.getByRole('button', { name: 'Start recording' }).click();
  }

  async isIn(phase: string | RegExp) {
    await expect(this.page.getByRole('status').filter({ hasText: phase })).toBeVisible();
  }

  /** The rows of the controls that the last action sent to the game lights up. */
  get litControls() {
    return this.page.getByRole('region', { name: 'Controls' }).locator('[aria-current=true]');
  }

  /** Holds a key until the game has got it, and lets go until the game has got that. */
  async play(key: string) {
    await this.page.keyboard.down(key);
    await expect(this.litControls).toHaveCount(1);
    await this.page.keyboard.up(key);
    await expect(this.litControls).toHaveCount(0);
  }

  async pushStick(axes: number[]) {
    await this.page.evaluate((axes) => {
      navigator.getGamepads = () => [{ axes, buttons: [] } as unknown as Gamepad];
    }, axes);
  }

  async finish() {
    await this.page.getByRole('button', { name: 'Finish and save' }).click();
    await expect(this.page.getByText(/^Saved/)).toBeVisible();
  }
}

export function savedEpisodes(home: string, name = 'Ball') {
  return readDemo(readFileSync(join(home, 'recordings', `${name}.demo`))).episodes;
}
