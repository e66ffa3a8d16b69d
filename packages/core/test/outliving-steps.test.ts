// A tool may open a step and return without waiting for it.
import { expect, test } from 'vitest';
import { concurrent, createScheduler } from '../src/index.ts';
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
