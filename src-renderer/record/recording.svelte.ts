import type { LiveFrame, RecordingState, SavedRecording } from '#service';
import { onEvent, service } from '../app/connection.ts';

/** The latest that the service has said of the recording in progress. */
class Recording {
  state = $state.raw<RecordingState>();
  frame = $state.raw<LiveFrame>();
  /** The result of the last one, until it is dismissed. */
  saved = $state.raw<SavedRecording>();

  constructor() {
    onEvent('recordingChanged', (state) => {
      this.state = state;
      if (!state || state.phase === 'waiting') this.frame = undefined;
    });
    // A spec that keeps its identity keeps its scene.
    onEvent('liveFrame', ({ spec, chunk }) => {
      const known = this.frame?.spec;
      this.frame = {
        chunk,
        spec: known && JSON.stringify(known) === JSON.stringify(spec) ? known : spec,
      };
    });
  }

  async load(): Promise<void> {
    this.state = await service.recordingState();
  }

  async finish(): Promise<void> {
    this.saved = await service.finishRecording();
  }
}

export const recording = new Recording();
