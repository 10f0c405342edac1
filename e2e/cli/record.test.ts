import { chmodSync, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { End } from '../../src-main/demo/model.ts';
import { readDemo } from '../../src-main/testing/episodes.ts';
import { contentsOf, demosIn, temporaryFolder } from '../../src-main/testing/folders.ts';
import { CLI, freePort, occupyPort, retake, startRecorder, startRetake } from '../support/cli.ts';
import { CAN_MOUNT, smallDisk } from '../support/small-disk.ts';

const episodesIn = (cwd, name = 'r.demo') => readDemo(readFileSync(join(cwd, name))).episodes;

async function recordBall(cwd: string, ...args) {
  const recorder = await startRecorder(['--out', 'r.demo', ...args], { cwd });
  const game = startRetake(['sandbox', 'ball', '--port', recorder.port, '--agents', 3]);
  onTestFinished(() => {
    recorder.child.kill('SIGKILL');
    game.child.kill('SIGKILL');
  });
  const isUnderWay = () => statSync(join(cwd, 'r.demo.retake-journal')).size > 30_000;
  return { recorder, game, underWay: () => vi.waitUntil(isUnderWay, { timeout: 60_000 }) };
}

describe('recording from the command line', () => {
  it('writes exactly so many whole episodes, from a game that was there first, and ends it', async () => {
    const [cwd, port] = [temporaryFolder(), await freePort()];
    const game = startRetake(['sandbox', 'ball', '--port', port, '--agents', 3]);
    await game.printed(/Waiting/);
    const args = ['record', '--out', 'r.demo', '--port', port, '--episodes', 7, '--json'];
    const { code, stdout } = await retake(args, { cwd });
    expect([code, (await game.finished).code]).toEqual([0, 0]);
    expect(episodesIn(cwd).map(({ end }) => end)).toEqual(new Array(7).fill(End.Terminated));
    expect(JSON.parse(stdout).stats).toHaveProperty(['Ball/Seconds']);
    expect(Object.keys(contentsOf(cwd))).toEqual(['r.demo']);
  });

  it('passes environment parameters to the game', async () => {
    const cwd = temporaryFolder();
    await (
      await recordBall(cwd, '--steps', 30, '--param', 'gravity=0')
    ).recorder.finished;
    const speeds = episodesIn(cwd).flatMap(({ frames }) =>
      frames.map(({ observations }) => observations[0][5]),
    );
    expect(speeds).toEqual(new Array(33).fill(0));
  });

  it('writes a file for each behaviour', async () => {
    const cwd = temporaryFolder();
    const recorder = await startRecorder(['--out', 'r.demo', '--steps', 40], { cwd });
    await retake(['sandbox', 'tag', '--port', recorder.port]);
    await recorder.finished;
    expect(demosIn(cwd)).toEqual(['r-Tag_team_1.demo', 'r.demo']);
  });

  it.skipIf(process.platform === 'win32')(
    'starts a built player with its port, and ends it',
    async () => {
      const script = `#!/bin/sh\n[ "$1" = --mlagents-port ] && "${process.execPath}" "${CLI}" sandbox maze --port "$2"\necho $$ > pid\nexec sleep 600\n`;
      const cwd = temporaryFolder({ 'My Game.x86_64': script });
      chmodSync(join(cwd, 'My Game.x86_64'), 0o755);
      const { code } = await retake(
        ['record', '--out', 'r.demo', '--port', 0, '--episodes', 2, '--player', 'My Game.x86_64'],
        { cwd },
      );
      expect([code, episodesIn(cwd).length]).toEqual([0, 2]);
      expect(() => process.kill(Number(readFileSync(join(cwd, 'pid'), 'utf8')), 0)).toThrow(
        'ESRCH',
      );
    },
  );

  it('names a port that is in use, and leaves nothing behind', async () => {
    const [cwd, { port, release }] = [temporaryFolder(), await occupyPort()];
    const { code, stderr } = await retake(['record', '--out', 'r.demo', '--port', port], { cwd });
    await release();
    expect([code, stderr]).toEqual([1, expect.stringContaining(`Port ${port} is in use`)]);
    expect(contentsOf(cwd)).toEqual({});
  });

  it('names the behaviours of a game that lacks the one asked for', async () => {
    const { recorder } = await recordBall(temporaryFolder(), '--behavior', 'Bal');
    expect(await recorder.finished).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('The game has Ball'),
    });
  });

  it('never replaces a file', async () => {
    const cwd = temporaryFolder({ 'r.demo': 'mine' });
    const { code, stderr } = await retake(['record', '--out', 'r.demo', '--port', 0], { cwd });
    expect([code, stderr]).toEqual([1, expect.stringContaining('never replaces')]);
    expect(contentsOf(cwd)).toEqual({ 'r.demo': Buffer.from('mine') });
  });
});

describe('losing nothing', () => {
  it('saves what it has when the game is killed', async () => {
    const cwd = temporaryFolder();
    const { recorder, game, underWay } = await recordBall(cwd);
    await underWay();
    game.child.kill('SIGKILL');
    expect((await recorder.finished).code).toBe(0);
    expect(episodesIn(cwd).length).toBeGreaterThan(3);
  });

  it('offers the recording after it was killed itself', async () => {
    const cwd = temporaryFolder();
    const { recorder, game, underWay } = await recordBall(cwd);
    await underWay();
    expect((await retake(['recover', 'r.demo.retake-journal'], { cwd })).stderr).toContain(
      'still running',
    );
    recorder.child.kill('SIGKILL');
    await recorder.finished;
    await game.finished;
    expect((await retake(['record', '--out', 'r.demo', '--port', 0], { cwd })).stderr).toContain(
      'retake recover',
    );
    expect((await retake(['recover', 'r.demo.retake-journal'], { cwd })).code).toBe(0);
    expect(episodesIn(cwd).length).toBeGreaterThan(3);
    expect(Object.keys(contentsOf(cwd))).toEqual(['r.demo']);
  });

  it.runIf(CAN_MOUNT)(
    'keeps the journal on a full disk, to be saved once there is room',
    async () => {
      const cwd = temporaryFolder();
      const disk = smallDisk(cwd, '64k');
      onTestFinished(disk.unmount);
      const { code, stderr } = await (await recordBall(cwd)).recorder.finished;
      expect([code, stderr]).toEqual([
        1,
        expect.stringMatching(/The disk is full.*Nothing is lost/),
      ]);
      expect(existsSync(join(cwd, 'r.demo'))).toBe(false);
      disk.resize('1m');
      expect((await retake(['recover', 'r.demo.retake-journal'], { cwd })).code).toBe(0);
      expect(episodesIn(cwd).length).toBeGreaterThan(3);
    },
  );
});
