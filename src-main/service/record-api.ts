import { readdir, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import throttle from 'throttleit';
import { RetakeError } from '../demo/errors.ts';
import { valueOf } from '../library/jobs.ts';
import type { SavedRecording, UnfinishedRecording } from '../library/save-recording.ts';
import { defaultScheme, type ControlScheme } from '../record/bindings.ts';
import type { Levels } from '../record/controls.ts';
import { JOURNAL_ENDING } from '../record/journal.ts';
import type { Pace } from '../record/pacer.ts';
import { withDecodedImages } from '../replay/pages.ts';
import { GAMES } from '../sandbox/games.ts';
import { GAME_NAMES, type GameName } from '../sandbox/names.ts';
import type { ServiceContext } from './context.ts';
import type { LibraryApi } from './library-api.ts';
import { LiveRecording, schemeKey, unfinishedFolder } from './live-recording.ts';
import type { LiveFrame, RecordingSetup, RecordingState } from './recording-state.ts';

const STATE_MS = 200;
const FRAME_MS = 15;

export interface GameInfo {
  readonly name: GameName;
  readonly title: string;
  readonly summary: string;
  readonly isTurnBased: boolean;
}

export interface RecordApi {
  listGames(): GameInfo[];
  recordingState(): RecordingState | undefined;
  startRecording(setup: RecordingSetup): Promise<void>;
  /** Without `levels`, everything is let go. */
  sendInput(levels?: Levels): void;
  setPaused(isPaused: boolean): void;
  setPace(pace: Pace): void;
  /** Throws away the take in progress and restarts the episode. */
  retake(): void;
  setTakeKept(takeId: number, isKept: boolean): void;
  takeSeat(seatNumber: number, twitches: boolean): void;
  /** For the behaviour of the person's agent. Without `scheme`, its defaults come back. */
  saveControls(scheme?: ControlScheme): Promise<void>;
  finishRecording(): Promise<SavedRecording>;
  /** Recordings that a crash or a full disk kept from being saved. */
  listUnfinished(): Promise<UnfinishedRecording[]>;
  recoverUnfinished(path: string): Promise<SavedRecording>;
  deleteUnfinished(path: string): Promise<void>;
}

export interface RecordEvents {
  recordingChanged(state: RecordingState | undefined): void;
  liveFrame(frame: LiveFrame): void;
}

export function recordApi(
  context: ServiceContext,
  library: LibraryApi,
  events: RecordEvents,
): RecordApi {
  const { host, settings, runner } = context;
  const folder = unfinishedFolder(host.home);
  let live: LiveRecording | undefined;
  let isStarting = false;
  /** The journal of the recording that has just been finished, while it is being saved. */
  let finishing: string | undefined;
  let lastFrame: LiveFrame | undefined;
  let ticker: NodeJS.Timeout | undefined;
  const announce = (): void => {
    events.recordingChanged(live?.state);
  };
  const showFrame = throttle((frame: LiveFrame) => {
    events.liveFrame({ ...frame, chunk: withDecodedImages(frame.spec, frame.chunk) });
  }, FRAME_MS);
  /** Applies a command to the recording, if there is one, and shows its effect at once. */
  const command =
    <Args extends unknown[]>(apply: (recording: LiveRecording, ...args: Args) => void) =>
    (...args: Args): void => {
      if (live) apply(live, ...args);
      announce();
    };

  async function save(journalName: string): Promise<SavedRecording> {
    const saved = valueOf(
      await runner.run('saveRecording', { path: join(folder, basename(journalName)) }),
    );
    // The earlier part is in the new file, and an export should not hold it twice.
    await (saved.continued
      ? library.removeFromLibrary([saved.continued])
      : library.refreshLibrary());
    return saved;
  }

  return {
    listGames: () =>
      GAME_NAMES.map((name) => {
        const { behaviorName: title, summary, decisionPeriod } = GAMES[name];
        return { name, title, summary, isTurnBased: decisionPeriod === 1 };
      }),

    recordingState() {
      // A window that has just been reloaded would otherwise be blank until the game moves.
      if (live && lastFrame) showFrame(lastFrame);
      return live?.state;
    },

    async startRecording(setup) {
      if (live || isStarting)
        throw new RetakeError('busy', 'A recording is running.', 'Finish it first.');
      isStarting = true;
      live = await LiveRecording.start(context, setup, {
        onFrame: (frame) => showFrame((lastFrame = frame)),
        onChange: announce,
      }).finally(() => (isStarting = false));
      ticker = setInterval(announce, STATE_MS);
      announce();
    },

    sendInput: (levels) => live?.pilot.setInput(levels),
    setPaused: command(({ pilot }, isPaused) => {
      pilot[isPaused ? 'pause' : 'resume']();
    }),
    setPace: command(({ pilot, session }, pace) => {
      pilot.setPace(pace);
      session.link.send({ engine: pilot.engine });
    }),
    retake: command(({ pilot }) => {
      pilot.retake();
    }),
    setTakeKept: command(({ session }, takeId, isKept) => {
      session.recorder.setKept(takeId, isKept);
    }),
    takeSeat: command(({ pilot }, seatNumber, twitches) => {
      pilot.takeSeat(seatNumber, twitches);
    }),

    async saveControls(scheme) {
      const spec = live?.state.spec;
      if (!spec) return;
      const controls = {
        ...settings.value.controls,
        [schemeKey(spec)]: scheme ?? defaultScheme(spec),
      };
      await settings.update({ controls });
      announce();
    },

    async finishRecording() {
      const recording = live;
      if (!recording) return { files: [], notes: [] };
      live = lastFrame = undefined;
      finishing = recording.journal.path;
      clearInterval(ticker);
      try {
        await recording.end();
        return await save(recording.journal.path);
      } finally {
        finishing = undefined;
        announce();
      }
    },

    async listUnfinished() {
      const inUse = [live?.journal.path, finishing];
      const names = (await readdir(folder).catch(() => [])).filter((name) =>
        name.endsWith(JOURNAL_ENDING),
      );
      const paths = names.map((name) => join(folder, name)).filter((path) => !inUse.includes(path));
      const results = await Promise.all(
        paths.map((path) => runner.run('describeJournal', { path })),
      );
      return results
        .flatMap((result) => ('value' in result ? result.value : []))
        .filter(({ isRunning, steps }) => steps > 0 && !isRunning);
    },
    recoverUnfinished: save,
    deleteUnfinished: (path) => rm(join(folder, basename(path))),
  };
}
