import { afterEach, expect, test, vi } from 'vitest';
import { call, keyed, server, stage } from '../../../test/stage.ts';
import { createScheduler, ToolDeadlockError } from '../../index.ts';
import * as locks from './locks.ts';

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

function setUp(policy = {}, options = {}) {
  const scene = stage({ work: { ...keyed, ...policy } });
  const scheduler = createScheduler(options);
  const start = (calls, signal) =>
    void scheduler.settle(
      Object.entries(calls).map(([label, keys]) => call('work', { label, ...keys })),
      scene.tools,
      { signal },
    );
  return { ...scene, start };
}

test('a step claims no keys while it is alone, also after others have come and gone', async () => {
  const claimKeys = vi.spyOn(locks, 'claimKeys');
  const { start, finish } = setUp();
  start({ first: { writes: 'a' } });
  start({ second: { writes: 'b' } });
  await finish('first', 'second');
  expect(claimKeys).toHaveBeenCalledTimes(2);

  start({ write: { writes: 'a' }, read: { reads: 'a' } });
  await finish('write', 'read');
  start({ later: { writes: 'a' } });
  await finish('later');
  expect(claimKeys).toHaveBeenCalledTimes(2);
});

test('a second step waits for just those calls of the first that still run', async () => {
  const { start, running, finish } = setUp();
  start({ ended: { writes: 'a' }, writer: { writes: 'b' }, reader: { reads: 'c' } });
  await finish('ended');
  start({ a: { writes: 'a' }, b: { reads: 'b/1' }, c: { writes: 'c' } });
  expect(await running()).toEqual(['writer', 'reader', 'a']);
  await finish('writer', 'reader');
  expect(await running()).toEqual(['a', 'b', 'c']);
});

test.for([
  [{ writes: '/' }, { reads: 'a' }],
  [{ reads: '/' }, { writes: 'a' }],
  [{ writes: 'a' }, { reads: 'a' }],
  [{ reads: 'a' }, { writes: 'a' }],
])('a step is not alone while a call holds %o', async ([held, wanted]) => {
  const { start, running, finish } = setUp();
  start({ holder: held });
  const controller = new AbortController();
  start({ gone: wanted }, controller.signal);
  controller.abort();
  start({ waiter: wanted });
  expect(await running()).toEqual(['holder']);
  await finish('holder');
  expect(await running()).toEqual(['waiter']);
});

test("a body that has timed out keeps its key from its own step's next call", async () => {
  vi.useFakeTimers();
  const { start, running, finish } = setUp({ timeoutMs: 100 }, { skipDependents: false });
  start({ hung: { writes: 'a' }, next: { writes: 'a' } });
  vi.advanceTimersByTime(100);
  expect(await running()).toEqual(['hung']);
  await finish('hung');
  expect(await running()).toEqual(['next']);
});

test('a cycle is found through a parent whose first nested call was alone on another scheduler', async () => {
  const [one, two] = [server(), server()];
  void one.start('parent', { writes: 'k' });
  const parent = one.contextOf('parent');
  void two.start('first', { writes: 'k', parent });
  await two.finish('first');

  void two.start('other', { writes: 'k' });
  void one.start('below other', { writes: 'k', parent: two.contextOf('other') });
  const { error } = await two.start('second', { writes: 'k', parent });
  expect(error).toBeInstanceOf(ToolDeadlockError);
  await one.finish('parent', 'below other');
});
