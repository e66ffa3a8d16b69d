// A tool may open a step and return without waiting for it.
import { expect, onTestFinished, test, vi } from 'vitest';
import { concurrent, createScheduler } from '../src/index.ts';
import { StorageBackend } from '../src/store/index.ts';
import { call, flush, keyed, server, stage, statuses } from './stage.ts';
import { memoryStore } from './stores/memory-store.ts';

test("Stop reaches it through its parent's signal, though the parent has returned", async () => {
  const scheduler = createScheduler();
  const scene = stage({ keyed });
  const stop = new AbortController();
  const writes = ['slow', 'late'].map((label) => call('keyed', { label, writes: 'k' }));
  let orphan = Promise.resolve([]);
  const parent = concurrent((_, { signal }) => {
    orphan = scheduler.settle(writes, scene.tools, { signal });
  });
  await scheduler.run([call('parent')], { parent }, { signal: stop.signal });

  stop.abort();
  await scene.finish('slow');
  expect(scene.started).toEqual(['slow']);
  expect(statuses(await orphan)).toEqual(['aborted', 'skipped']);
});

test("a call that gets its parent's key after the parent's end has a fence of its own", async () => {
  const scene = server({ store: memoryStore()() });
  void scene.start('parent', { writes: 'k' });
  await flush();
  const parentsFence = scene.contextOf('parent').fence;
  void scene.nest('parent', 'sibling', { writes: 'k' });
  await flush();
  void scene.nest('parent', 'orphan', { writes: 'k' });
  await scene.finish('parent', 'sibling');
  expect(scene.contextOf('orphan').fence).toBeGreaterThan(parentsFence);
});

test('Stop ends a chain of calls that each start their successor with their own signal', async () => {
  const scheduler = createScheduler();
  const stop = new AbortController();
  let rounds = 0;
  const next = (signal) => void scheduler.settle([call('poll')], { poll }, { signal });
  const poll = concurrent(async (_, { signal }) => {
    await flush();
    if (++rounds === 3) stop.abort();
    if (rounds < 6) next(signal);
  });
  next(stop.signal);
  for (let turn = 0; turn < 8; turn++) await flush();
  expect(rounds).toBe(3);
});

test('such a chain under a limit leaves no row of loans in a store', async () => {
  const scheduler = createScheduler({ store: memoryStore()() });
  const last = Promise.withResolvers();
  const acquire = vi.spyOn(StorageBackend.prototype, 'acquire');
  onTestFinished(() => acquire.mockRestore());
  let rounds = 0;
  const next = () => void scheduler.settle([call('poll')], { poll });
  const poll = concurrent(() => (++rounds < 20 ? next() : last.promise), { limit: 1 });
  next();
  await flush();
  expect(rounds).toBe(20);
  const [, { ancestors }] = acquire.mock.lastCall;
  expect(Object.keys(ancestors).length).toBeLessThan(4);

  const scene = stage({ poll: { concurrent: true, limit: 1 } });
  void scheduler.settle([call('poll', { label: 'other' })], scene.tools);
  expect(await scene.running()).toEqual([]);
  last.resolve();
  expect(await scene.running()).toEqual(['other']);
});

test('a request that is under way gets no slot from lenders that end while their borrower runs', async () => {
  let network = Promise.resolve();
  const scene = server({ store: memoryStore(() => network)() }, { keyed: { ...keyed, limit: 1 } });
  void scene.start('top');
  await flush();
  void scene.nest('top', 'middle');
  await flush();
  void scene.nest('middle', 'bottom');
  void scene.start('outsider', { writes: 'k' });
  await flush();

  // Behind a waiter, a nested call asks a second time, and so after both have ended.
  const arrival = Promise.withResolvers();
  network = arrival.promise;
  void scene.nest('top', 'late', { writes: 'k' });
  await scene.finish('top', 'middle');
  arrival.resolve();
  expect(await scene.running()).toEqual(['bottom']);
  await scene.finish('bottom');
  expect(await scene.running()).toHaveLength(1);
});
