import { copyFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sha256OfFile } from '../demo/digest.ts';
import { temporaryFolder } from '../testing/folders.ts';
import { editListOf } from './edit-list.ts';
import { SavedEdits } from './saved-edits.ts';

async function edited() {
  const home = temporaryFolder({ 'a.demo': 'first take' });
  const [from, to] = [join(home, 'a.demo'), join(home, 'b.demo')];
  const source = { sha256: await sha256OfFile(from), frames: 9 };
  const list = editListOf([{ op: 'drop-episodes', episodes: '2' }], source);
  await new SavedEdits(home).save(from, list);
  return { from, to, list, edits: new SavedEdits(home) };
}

test('edits follow a demo that is moved, and stay gone once they are cleared', async () => {
  const { from, to, list, edits } = await edited();
  renameSync(from, to);
  expect(await edits.read(to)).toEqual(list);
  await edits.save(to, editListOf([], list.source));
  expect(await edits.read(to)).toBeUndefined();
});

test('they follow it past a new take of the same size under its old name', async () => {
  const { from, to, list, edits } = await edited();
  renameSync(from, to);
  writeFileSync(from, 'later take');
  expect(await edits.read(to)).toEqual(list);
});

test('the newest edits follow a second move', async () => {
  const { from, to, list, edits } = await edited();
  const newer = editListOf([{ op: 'keep-best', count: 1 }], list.source);
  renameSync(from, to);
  await edits.save(to, newer);
  renameSync(to, `${to}.demo`);
  expect(await edits.read(`${to}.demo`)).toEqual(newer);
});

test('a demo that was only out of reach still has them', async () => {
  const { from, to, list, edits } = await edited();
  renameSync(from, to);
  await edits.read(to);
  copyFileSync(to, from);
  expect(await edits.read(from)).toEqual(list);
});

test('a copy does not take them from its original', async () => {
  const { from, to, list, edits } = await edited();
  copyFileSync(from, to);
  expect([await edits.read(to), await edits.read(from)]).toEqual([undefined, list]);
});

test('another demo of the same size does not get them, nor fail by them', async () => {
  const { from, to, edits } = await edited();
  writeFileSync(edits.pathFor(from), '{');
  renameSync(from, to);
  writeFileSync(to, 'other take');
  expect(await edits.read(to)).toBeUndefined();
});
