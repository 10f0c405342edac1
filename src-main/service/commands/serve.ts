import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { explainAt } from '../../demo/errors.ts';
import { launchPlayer } from '../../unity/player.ts';
import { homeFolder, INSTALLATION } from '../installation.ts';
import { startService, type Service } from '../service.ts';

/** The service for a host that runs on plain Node, confined to `paths` and Retake's own folder. */
export async function startConfinedService(paths: readonly string[]): Promise<Service> {
  for (const path of paths) {
    await stat(path).catch((error: unknown) => {
      throw explainAt(path, error);
    });
  }
  return startService({
    home: homeFolder(),
    paths: paths.map((path) => resolve(path)),
    isConfined: true,
    launchSandbox: (game, port, agents) =>
      launchPlayer({
        file: process.execPath,
        args: [
          INSTALLATION.bundle('cli'),
          'sandbox',
          game,
          '--port',
          `${port}`,
          '--agents',
          `${agents}`,
        ],
      }),
  });
}
