import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { seeds } from './seeds.ts';
import * as targets from './targets.ts';

const FINDS = join(import.meta.dirname, 'finds');

test.each(Object.keys(targets))(
  '%s takes its seeds, and all that the fuzzer found',
  async (name) => {
    const finds = readdirSync(FINDS).filter((file) => file.startsWith(`${name}-`));
    for (const input of [
      ...(await seeds())[name],
      ...finds.map((file) => readFileSync(join(FINDS, file))),
    ])
      await expect((async () => targets[name](Buffer.from(input)))()).resolves.toBeUndefined();
  },
);
