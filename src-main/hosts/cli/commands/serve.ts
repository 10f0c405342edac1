import { once } from 'node:events';
import type { Command } from 'commander';
import { portOption } from '../options.ts';
import { interruption, print, printAside } from '../terminal.ts';

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('open the app in a browser, on this machine or through an SSH tunnel')
    .argument('[paths...]', 'the files and folders that it may use')
    .addOption(portOption('the port to listen on; 0 takes any that is free', 0))
    .option('--open', 'also open it in the default browser')
    .action(async (paths: string[], flags: { port: number; open?: boolean }) => {
      const { serveBrowser } = await import('../../browser/server.ts');
      const stop = once(interruption(), 'abort');
      const server = await serveBrowser(paths, flags.port);
      print(server.url);
      printAside('Retake is running at that address. Press Ctrl+C to stop it.');
      if (flags.open) await (await import('open')).default(server.url);
      await stop;
      await server.close();
    });
}
