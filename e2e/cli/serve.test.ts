import { once } from 'node:events';
import { existsSync, symlinkSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { createBirpc } from 'birpc';
import { Encoder } from 'cbor-x';
import { describe, expect, it, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { healthyPlay, specOf } from '../../src-main/testing/episodes.ts';
import { temporaryFolder } from '../../src-main/testing/folders.ts';
import { storeAsUnity } from '../../src-main/testing/unity-files.ts';
import { occupyPort, retake, startRetake } from '../support/cli.ts';

const demo = storeAsUnity(specOf(), healthyPlay(specOf(), [3]));

async function serve(files = {}) {
  const cwd = temporaryFolder({ 'given/a.demo': demo, 'private/b.demo': demo, ...files });
  const server = startRetake(['serve', 'given'], { cwd, env: { RETAKE_HOME: join(cwd, 'home') } });
  onTestFinished(async () => {
    server.child.kill();
    await server.finished;
  });
  const url = new URL((await server.printed(/http:\S+/))[0]);
  return { cwd, url };
}

async function statusOf(url, options = {}) {
  const [response] = await once(get(url, options), 'response');
  response.resume();
  return response.statusCode;
}

async function connect(url: URL | string, options = {}) {
  const socket = new WebSocket(url, options);
  await once(socket, 'open');
  const cbor = new Encoder({ useRecords: false });
  return createBirpc(
    {},
    {
      post: (message) => socket.send(cbor.encode(message)),
      on: (receive) => socket.on('message', (bytes) => receive(cbor.decode(bytes))),
      resolver: () => () => undefined,
    },
  );
}

describe('the browser host', () => {
  it('serves its own page on loopback, to whoever has the token', async () => {
    const { url } = await serve();
    expect(url.hostname).toBe('127.0.0.1');
    expect(await statusOf(url)).toBe(200);
    expect(await (await connect(url, { origin: url.origin })).start()).toHaveProperty('settings');
  });

  it.each([
    ['no token', (url) => url.origin, {}],
    ['a wrong token', (url) => `${url.origin}/?token=${'0'.repeat(48)}`, {}],
    ['a foreign Host', (url) => url, { host: 'example.invalid' }],
    ['a foreign Origin', (url) => url, { origin: 'http://example.invalid' }],
  ])('refuses %s', async (_, address, headers) => {
    const { url } = await serve();
    expect(await statusOf(address(url), { headers })).toBe(403);
    await expect(connect(address(url), { headers })).rejects.toThrow('403');
  });

  it('serves no file beside its assets', async () => {
    const { url } = await serve();
    expect(await statusOf(url.origin, { path: '/assets/../../../package.json' })).toBe(404);
  });

  it('reads and writes only under its folders, links included', async () => {
    const { cwd, url } = await serve();
    symlinkSync(join(cwd, 'private'), join(cwd, 'given/link'), 'junction');
    const service = await connect(url);
    await service.refreshLibrary();
    expect((await service.listLibrary()).map(({ name }) => name)).toEqual(['a.demo']);

    const own = [join(cwd, 'given/a.demo')];
    const recording = { name: 'r', pace: { kind: 'live' }, countdownSeconds: 0, others: 'idle' };
    for (const folder of [
      join(cwd, 'private'),
      join(cwd, 'given/link'),
      `${cwd}/given/../private`,
    ]) {
      const calls = [
        () => service.indexReplay('handle', `${folder}/b.demo`, {}),
        () => service.readOverview([folder]),
        () => service.openEdits({ path: `${folder}/b.demo` }),
        () => service.compareWithModel(own[0], `${folder}/b.demo`),
        () => service.checkConfig(`${folder}/b.demo`, {}),
        () => service.matchDemos(own[0], `${folder}/b.demo`),
        () => service.importDemo(`${folder}/b.demo`, { out: join(cwd, 'given/c.demo') }),
        () => service.merge(own, { out: `${folder}/c.demo` }),
        () => service.split([folder], { out: join(cwd, 'given/out'), rule: { parts: 2 } }),
        () => service.exportDatasets(own, { out: `${folder}/out`, format: 'csv' }),
        () =>
          service.exportForTraining(own, { out: join(cwd, 'given/out'), base: `${folder}/b.demo` }),
        () => service.addToLibrary([folder]),
        () => service.repair([folder], { out: join(cwd, 'given/out') }),
        () => service.repair(own, { out: `${folder}/out` }),
        () => service.exportForTraining(own, { out: `${folder}/out`, trainer: 'ppo' }),
        () =>
          service.startRecording({
            ...recording,
            source: { kind: 'build', path: `${folder}/b.demo` },
          }),
      ];
      for (const call of calls)
        await expect(call(), String(call)).rejects.toThrow('outside the folders');
    }
    const upload = await service.beginUpload();
    await expect(service.appendUpload(upload, '../../../private/c.demo', demo)).rejects.toThrow(
      'no name for an upload',
    );
    expect(existsSync(join(cwd, 'private/out'))).toBe(false);
  });

  it('writes through no link inside an output folder', async () => {
    const { cwd, url } = await serve({ 'given/out/notes.txt': '' });
    symlinkSync(join(cwd, 'private'), join(cwd, 'given/out/demos'), 'junction');
    const request = { out: join(cwd, 'given/out'), trainer: 'ppo' };
    const { files } = await (
      await connect(url)
    ).exportForTraining([join(cwd, 'given/a.demo')], request);
    expect(files).toMatchObject([{ status: 'failed' }]);
    expect(existsSync(join(cwd, 'private/a.demo'))).toBe(false);
  });

  it('sets unreadable settings aside, and says so', async () => {
    const { url } = await serve({ 'home/settings.json': '{ "theme": ' });
    expect((await (await connect(url)).start()).notice).toContain('settings-unreadable');
  });

  it('names a port that is in use', async () => {
    const { port, release } = await occupyPort();
    const { code, stderr } = await retake(['serve', '--port', port], {
      env: { RETAKE_HOME: temporaryFolder() },
    });
    await release();
    expect([code, stderr]).toEqual([1, expect.stringContaining(`Port ${port} is in use`)]);
  });
});
