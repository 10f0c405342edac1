// Files as each format version wrote them. They are never made again: a later release must open these.
import { readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readEditList } from '../../src-main/edit/edit-list.ts';
import { saveRecording } from '../../src-main/library/save-recording.ts';
import { SavedBindings } from '../../src-main/replay/saved-bindings.ts';
import { SettingsStore } from '../../src-main/service/settings.ts';
import { readDemo } from '../../src-main/testing/episodes.ts';
import { contentsOf, temporaryFolder } from '../../src-main/testing/folders.ts';
import { PLAY, SPEC } from './contents.ts';

describe('what version 1 stored', () => {
  const copy = () => temporaryFolder(contentsOf(join(import.meta.dirname, 'v1')));

  it('opens as a demo, in true units', () => {
    expect(readDemo(readFileSync(join(copy(), 'export.demo')))).toEqual({
      spec: SPEC,
      episodes: PLAY,
    });
  });

  it('opens as a journal, less its discarded take', () => {
    const home = copy();
    // Its process id is in use again, so only its age says that nobody is writing it.
    utimesSync(join(home, 'take.retake-journal'), 0, 0);
    saveRecording(join(home, 'take.retake-journal'), join(home, 'take.demo'));
    expect(readDemo(readFileSync(join(home, 'take.demo'))).episodes).toEqual(PLAY);
  });

  it('opens as an edit list', () => {
    expect(readEditList(join(copy(), 'edits.json'))).toMatchObject({
      source: { frames: 5 },
      operations: [
        { op: 'drop-episodes', episodes: '2' },
        { op: 'scale-rewards', factor: 2 },
      ],
    });
  });

  it('opens as a binding, found by its behaviour', async () => {
    expect(await new SavedBindings(copy()).load(SPEC)).toMatchObject({
      bodies: [{ name: 'Cart', position: [0, null, 1], hasTrail: true }],
      fans: [{ sensor: 0, rays: 1 }],
    });
  });

  it('opens as settings', async () => {
    const { value } = await SettingsStore.load(copy());
    expect(value).toMatchObject({
      theme: 'dark',
      target: '0.30',
      trainer: 'sac',
      libraryPaths: ['C:\\Demos'],
    });
    expect(Object.values(value.controls)).toEqual([
      {
        bindings: [{ control: 'key:KeyM', action: 0, value: 1, mode: 'toggle' }],
        deadZone: 0.2,
        smoothing: 0.5,
      },
    ]);
  });
});
