import { library } from '../library/library.svelte.ts';
import { recording } from '../record/recording.svelte.ts';
import { app } from './app.svelte.ts';
import { desktop, onConnectionLost, service } from './connection.ts';
import { openPaths } from './opening.ts';

const RESTARTED =
  "Retake's background service stopped and was started again. Your files are untouched, and a " +
  'recording that was in progress is offered in the library.';
const LOST =
  'The connection to Retake was lost. Start it again, and open the address that it prints.';

/** Loads what the first screen needs, and decides which that is. */
export async function start(): Promise<void> {
  onConnectionLost(() => (app.problem = LOST));
  desktop?.onCommand((command) => {
    if (command.type === 'open') app.attempt(openPaths(command.paths));
    else app.route = { screen: command.screen };
  });

  const startup = await service.start();
  await Promise.all([library.refresh(), recording.load()]);
  const [given, ...others] = startup.paths;
  if (recording.state) app.route = { screen: 'record' };
  else if (others.length === 0 && given && library.rows.some(({ path }) => path === given)) {
    app.route = { screen: 'replay', path: given };
  }
  app.problem ??= new URLSearchParams(location.search).has('restarted')
    ? RESTARTED
    : startup.notice;
  app.modelPath = startup.sampleModel;
  app.settings = startup.settings;
  app.startup = startup;
}
