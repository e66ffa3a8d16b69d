import { AsyncResource } from 'node:async_hooks';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { concurrent, createScheduler } from '../src/index.ts';
import { call, flush } from './stage.ts';
import { memoryStore } from './stores/memory-store.ts';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

test('a resource that a body leaves behind does not keep the results of its step', async () => {
  const sockets = [];
  const results = [];
  const connect = () => {
    sockets.push(new AsyncResource('KeepAliveSocket'));
    const result = {};
    results.push(new WeakRef(result));
    return result;
  };
  const tools = { connect: concurrent(connect, { writes: 'k' }) };
  await createScheduler()
    .run([call('connect')], tools)
    .then(() => {});

  await flush();
  collectGarbage();
  expect(sockets).toHaveLength(1);
  expect(results[0].deref()).toBeUndefined();
});

test.each([
  ['in memory', undefined],
  ['in a conversation', undefined, 'ann'],
  ['on a store', memoryStore()()],
])(
  'a keyed call that starts its own successor does not keep all before it, %s',
  async (_, store, conversation) => {
    const scheduler = createScheduler({ store });
    const rounds = [];
    const last = Promise.withResolvers();
    function next() {
      const args = {};
      rounds.push(new WeakRef(args));
      void scheduler.settle([call('poll', args)], { poll }, { conversation });
    }
    const poll = concurrent(() => (rounds.length < 10 ? flush().then(next) : last.promise), {
      reads: 'j',
      writes: 'k',
    });
    next();
    while (rounds.length < 10) await flush();

    await flush();
    collectGarbage();
    // The store's heartbeat began inside the first.
    expect(rounds.slice(1, 6).filter((round) => round.deref())).toEqual([]);
    last.resolve();
  },
);
