import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as targets from './targets.ts';

const FINDS = join(import.meta.dirname, 'finds');

test.each(readdirSync(FINDS))('%s is handled', async (name) => {
  const run = async () => targets[name.split('-')[0]](readFileSync(join(FINDS, name)));
  await expect(run()).resolves.toBeUndefined();
});
