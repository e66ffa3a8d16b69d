import { afterEach, describe, expect, test, vi } from 'vitest';
import { call, flush, stage, statuses } from '../../test/stage.ts';
import { memoryStore } from '../../test/stores/memory-store.ts';
import { batched, concurrent, createScheduler, currentCall } from '../index.ts';

afterEach(() => void vi.useRealTimers());

const parcel = ({ id }) => `parcels/${id}`;
const callsOf = (name, ...ids) => ids.map((id) => call(name, { id }));
const valuesOf = (outcomes) => outcomes.map(({ value }) => value);
const settle = (calls, tools, options) => createScheduler().settle(calls, tools, options);

/** A batch leaves one turn of the event loop after its calls have come. */
async function turns() {
  for (let turn = 0; turn < 3; turn++) await flush();
}

async function pass(ms) {
  await turns();
  await vi.advanceTimersByTimeAsync(ms);
  await turns();
}

/** A batched function that notes its requests. With `held`, each waits for its `answer`. */
function carrier(options, { held = false } = {}) {
  const requests = [];
  const body = batched((list, context) => {
    const { promise, resolve } = Promise.withResolvers();
    const ids = list.map(({ id }) => id);
    const answer = () => resolve(ids.map((id) => `at ${String(id)}`));
    requests.push({ ids, answer, ...context });
    if (!held) answer();
    return promise;
  }, options);
  const tool = (policy) => concurrent((args) => body(args), { reads: parcel, ...policy });
  return { body, tool, requests, sent: () => requests.map(({ ids }) => ids) };
}

describe('a batch', () => {
  test('holds the calls that run together, in call order, up to its max', async () => {
    const { body, sent } = carrier({ max: 2 });
    const outcomes = await settle(callsOf('track', 1, 2, 3), { track: concurrent(body) });
    expect(valuesOf(outcomes)).toEqual(['at 1', 'at 2', 'at 3']);
    expect(sent()).toEqual([[1, 2], [3]]);
  });

  test('waits for calls whose own bodies come later, and puts them in order', async () => {
    const { body, sent } = carrier();
    const late = Promise.withResolvers();
    const track = concurrent(async (args) => (args.id === 1 && (await late.promise), body(args)));
    const step = settle(callsOf('track', 1, 2), { track });
    await turns();
    late.resolve();
    await step;
    expect(sent()).toEqual([[1, 2]]);
  });

  test('gives up, once, on a call that never joins', async () => {
    vi.useFakeTimers();
    const { body, sent } = carrier();
    const never = new Promise(() => {});
    const track = concurrent(({ id }) => (id ? body({ id }).then(() => body({ id: 9 })) : never));
    void settle(callsOf('track', 0, 1), { track });
    await pass(499);
    expect(sent()).toEqual([]);
    await pass(1);
    expect(sent()).toEqual([[1], [9]]);
  });

  test('of a lone call sets no timer, whatever other tools do', async () => {
    vi.useFakeTimers();
    const { tool, sent } = carrier({ rate: { calls: 1, perMs: 1000 } });
    const slow = concurrent(() => new Promise(() => {}));
    void settle([call('slow'), ...callsOf('track', 1)], { slow, track: tool() });
    await turns();
    expect([sent(), vi.getTimerCount()]).toEqual([[[1]], 0]);
  });

  test('takes every item of one body', async () => {
    const { body, sent } = carrier();
    const both = concurrent(({ id }) => Promise.all([body({ id }), body({ id: -id })]));
    await settle(callsOf('both', 1, 2), { both });
    expect(sent()).toEqual([[1, -1, 2, -2]]);
  });

  test('of a stream goes at once, and the next when the reply is whole', async () => {
    const { tool, sent } = carrier();
    const step = createScheduler().open({ track: tool({ eager: true }) });
    for (const each of callsOf('track', 1, 2, 3)) {
      step.add(each);
      await turns();
    }
    expect(sent()).toEqual([[1]]);
    await step.close();
    expect(sent()).toEqual([[1], [2, 3]]);
  });

  test('does not wait for ever for a stream that has stalled', async () => {
    vi.useFakeTimers();
    const { tool, sent } = carrier();
    const step = createScheduler().open({ track: tool({ eager: true }) });
    for (const each of callsOf('track', 1, 2)) {
      step.add(each);
      await pass(5000);
    }
    expect(sent()).toEqual([[1], [2]]);
  });

  test('never mixes runs, nor the contexts of nested steps', async () => {
    const { tool, requests } = carrier();
    const scheduler = createScheduler();
    const as = (context, id) => scheduler.run(callsOf('track', id), { track: tool() }, { context });
    const both = () => Promise.all([as('cy', 3), as('di', 4), as('cy', 5)]);
    await Promise.all([as('ann', 1), as('ann', 2), scheduler.run([call('both')], { both })]);
    expect(requests.map(({ context, ids }) => `${context} ${ids}`)).toEqual([
      'ann 1',
      'ann 2',
      'cy 3,5',
      'di 4',
    ]);
  });

  test('is of one outside any scheduler, with the signal that its caller gave', async () => {
    const { body, requests, sent } = carrier();
    const { signal } = new AbortController();
    const results = await Promise.all([body({ id: 1 }, { abortSignal: signal }), body({ id: 2 })]);
    expect([results, sent()]).toEqual([
      ['at 1', 'at 2'],
      [[1], [2]],
    ]);
    expect(requests[0].signal).toBe(signal);
    await expect(batched(() => [new Error('Lost.')])({})).rejects.toThrow('Lost.');
  });
});

describe('a call that waits holds up no other', () => {
  test('for a write of its step', async () => {
    vi.useFakeTimers();
    const { tool, sent } = carrier();
    const { tools, finish } = stage({ reroute: { concurrent: true, writes: 'parcels/2' } });
    const calls = [call('reroute', { label: 'w' }), ...callsOf('track', 1, 2, 3)];
    const step = settle(calls, { ...tools, track: tool() });
    await turns();
    expect(sent()).toEqual([[1, 3]]);
    await finish('w');
    await step;
    expect(sent()).toEqual([[1, 3], [2]]);
  });

  test("for another run's key, a decision or a `once` record", async () => {
    vi.useFakeTimers();
    const { tool, sent } = carrier();
    const { tools } = stage({ reroute: { writes: 'parcels/2' } });
    const scheduler = createScheduler();
    void scheduler.settle([call('reroute', { label: 'w' })], tools);
    const approve = ({ args }) => ({ 3: 'hold', 5: new Promise(() => {}) })[args.id] ?? 'approve';
    const track = tool({ once: ({ id }) => String(id) });
    void scheduler.settle(callsOf('track', 1, 1, 2, 3, 4, 5), { track }, { approve });
    while (sent().length === 0) await turns();
    expect(sent()).toEqual([[1, 4]]);
  });
});

describe('a rate and a limit count requests', () => {
  const rate = { calls: 1, perMs: 1000 };

  test('across runs, and later calls join a batch that waits', async () => {
    vi.useFakeTimers();
    const { tool, sent } = carrier({ rate });
    const { tools, finish } = stage({ reroute: { concurrent: true, writes: 'parcels/4' } });
    const scheduler = createScheduler();
    await scheduler.run(callsOf('track', 1, 2), { track: tool() });
    const calls = [call('reroute', { label: 'w' }), ...callsOf('track', 4, 3)];
    void scheduler.run(calls, { ...tools, track: tool() });
    await pass(500);
    await finish('w');
    await pass(499);
    expect(sent()).toEqual([[1, 2]]);
    await pass(1);
    expect(sent()).toEqual([
      [1, 2],
      [4, 3],
    ]);
  });

  test('also the parts of one step', async () => {
    vi.useFakeTimers();
    const { tool, sent } = carrier({ max: 1, rate: { calls: 2, perMs: 1000 } });
    void settle(callsOf('track', 1, 2, 3), { track: tool() });
    await pass(999);
    expect(sent()).toEqual([[1], [2]]);
    await pass(1);
    expect(sent()).toEqual([[1], [2], [3]]);
  });

  test('each tenant in a bucket of its own, which a plain tool can share', async () => {
    vi.useFakeTimers();
    const perTenant = { ...rate, bucket: (tenant) => `carrier/${tenant}` };
    const { tool, sent } = carrier({ rate: perTenant });
    const tools = { track: tool(), quote: concurrent(() => {}, { rate: perTenant }) };
    const scheduler = createScheduler();
    await scheduler.run([call('quote')], tools, { context: 'ann' });
    void scheduler.run(callsOf('track', 1), tools, { context: 'ann' });
    await scheduler.run(callsOf('track', 2), tools, { context: 'bob' });
    expect(sent()).toEqual([[2]]);
    await pass(1000);
    expect(sent()).toEqual([[2], [1]]);
  });

  test('a limit lets the next request go when one has ended', async () => {
    const { tool, requests, sent } = carrier({ max: 2, limit: 1 }, { held: true });
    const scheduler = createScheduler();
    void scheduler.run(callsOf('track', 1, 2, 3), { track: tool() });
    await turns();
    expect(sent()).toEqual([[1, 2]]);
    expect((await scheduler.inspect()).waiting).toMatchObject([{ name: 'track', reason: 'limit' }]);
    requests[0].answer();
    await turns();
    expect(sent()).toEqual([[1, 2], [3]]);
  });

  test('a bucket without a name fails the calls unsent', async () => {
    const { tool, sent } = carrier({ rate: { ...rate, bucket: () => undefined } });
    const [{ error }] = await settle(callsOf('track', 1), { track: tool() });
    expect([error.message, sent()]).toEqual([expect.stringContaining('`rate.bucket`'), []]);
  });
});

describe('a call that ends early', () => {
  test('is taken out of a batch that has not been sent, and its `once` key stays free', async () => {
    vi.useFakeTimers();
    const { body, tool, sent } = carrier({ rate: { calls: 1, perMs: 1000 } });
    const hasty = concurrent(body, { timeoutMs: 100, once: parcel });
    const tools = { track: tool(), hasty };
    const scheduler = createScheduler();
    await scheduler.run(callsOf('track', 1), tools);
    const step = scheduler.settle([...callsOf('hasty', 2), ...callsOf('track', 3)], tools);
    while (vi.getTimerCount() < 2) await turns();
    await pass(1000);
    expect([statuses(await step), sent()]).toEqual([
      ['failed', 'ok'],
      [[1], [3]],
    ]);
    await pass(1000);
    expect(valuesOf(await scheduler.run(callsOf('hasty', 2), tools))).toEqual(['at 2']);
  });

  test('leaves nothing waiting, if it was the last', async () => {
    vi.useFakeTimers();
    const { tool, sent } = carrier({ rate: { calls: 1, perMs: 1000 } });
    const scheduler = createScheduler();
    const stop = new AbortController();
    await scheduler.run(callsOf('track', 1), { track: tool() });
    const step = scheduler.settle(callsOf('track', 2), { track: tool() }, { signal: stop.signal });
    await turns();
    stop.abort();
    await step;
    await turns();
    expect(await scheduler.inspect()).toEqual({ running: [], waiting: [] });
    expect([sent(), vi.getTimerCount()]).toEqual([[[1]], 0]);
  });

  test('keeps its write keys until the request ends, whose signal fires with the last', async () => {
    vi.useFakeTimers();
    const { body, requests } = carrier({}, { held: true });
    const impatient = (args, { signal }) =>
      Promise.race([body(args), new Promise((end) => signal.addEventListener('abort', end))]);
    const within = (timeoutMs) =>
      concurrent((...given) => impatient(...given), { writes: parcel, timeoutMs });
    const next = stage({ read: { reads: 'parcels/1' } });
    const scheduler = createScheduler();
    const calls = [...callsOf('first', 1), ...callsOf('second', 2)];
    void scheduler.settle(calls, { first: within(100), second: within(200) });
    void scheduler.settle([call('read', { label: 'r' })], next.tools);
    await pass(100);
    expect(requests[0].signal.aborted).toBe(false);
    await pass(100);
    expect([requests[0].signal.aborted, next.started]).toEqual([true, []]);
    requests[0].answer();
    expect(await next.running()).toEqual(['r']);
  });
});

describe('failures', () => {
  const writing = (request) => ({
    set: concurrent(batched(request), { writes: parcel }),
    mail: concurrent(() => {}, { reads: parcel }),
  });
  const calls = [...callsOf('set', 1, 2), ...callsOf('mail', 1, 2)];

  test("an Error fails its own call, and skips only that call's dependents", async () => {
    const tools = writing(() => [new Error('No such parcel.'), 'set']);
    expect(statuses(await settle(calls, tools))).toEqual(['failed', 'ok', 'skipped', 'ok']);
  });

  test.each([
    ['a throw', () => JSON.parse('{'), 'JSON'],
    ['a rejection', () => Promise.reject(new Error('503')), '503'],
    ['a list of another length', () => ['set'], 'given 2, and returned a list of 1'],
    ['a result that is no list', () => ({ length: 2 }), 'returned no list'],
  ])('%s fails them all', async (_, request, message) => {
    const outcomes = await settle(calls, writing(request));
    expect(statuses(outcomes)).toEqual(['failed', 'failed', 'skipped', 'skipped']);
    expect(outcomes[1].error.message).toContain(message);
  });

  test.each([0, -1, 1.5, NaN, Infinity, '5', null])('a max of %s is refused', (max) => {
    expect(() => batched(() => [], { max })).toThrow('`options.max` to be a whole number');
  });

  test('so is anything but a function, and an unknown option', () => {
    expect(() => batched({ max: 5 })).toThrow('`request` to be a function');
    expect(() => batched(() => [], { size: 5 })).toThrow('Unknown option');
  });
});

test('a request is a call of its own, nested in the keys and slots of all of its calls', async () => {
  const scheduler = createScheduler({ limit: 2 });
  const save = concurrent(({ id }) => `saved ${id}`, { writes: parcel });
  const body = batched(async (list, { signal }) => {
    expect(currentCall().signal).toBe(signal);
    return valuesOf(await scheduler.run(callsOf('save', ...list.map(({ id }) => id)), { save }));
  });
  const set = concurrent(body, { writes: parcel });
  const outcomes = await scheduler.run(callsOf('set', 1, 2), { set });
  expect(valuesOf(outcomes)).toEqual(['saved 1', 'saved 2']);
});

describe.each([
  ['in memory', () => undefined],
  ['on a store', () => memoryStore()()],
])('a request that opens a step under a limit, %s', (_, openStore) => {
  test('lends its slot to the items in there, ahead of those that wait for it', async () => {
    const scheduler = createScheduler({ store: openStore() });
    const lookUp = async ({ id }) =>
      id === 1 ? valuesOf(await scheduler.run(callsOf('track', 'parent'), tools))[0] : id;
    const request = async ([item]) => [await turns().then(() => lookUp(item))];
    const tools = { track: concurrent(batched(request, { limit: 1, max: 1 })) };
    expect(valuesOf(await scheduler.run(callsOf('track', 1, 2), tools))).toEqual(['parent', 2]);
  });

  test('keeps its turn, however long it waits', async () => {
    vi.useFakeTimers();
    const scheduler = createScheduler({ store: openStore() });
    const { tool, requests, sent } = carrier({ limit: 1 }, { held: true });
    for (const ids of [['first'], [1, 2], [3]]) {
      void scheduler.settle(callsOf('track', ...ids), { track: tool() });
      await turns();
    }
    await pass(3000);
    for (const position of [0, 1, 2]) {
      requests[position].answer();
      await turns();
    }
    expect(sent()).toEqual([['first'], [1, 2], [3]]);
  });

  test.each([1, 2])(
    'does not wait for ever for the key of call %i of the next batch',
    async (id) => {
      vi.useFakeTimers();
      const scheduler = createScheduler({ store: openStore() });
      const goOn = Promise.withResolvers();
      async function request(list) {
        if (list[0].id !== 'first') return list;
        await goOn.promise;
        return scheduler.run(callsOf('move', id), tools);
      }
      const tools = {
        track: concurrent(batched(request, { limit: 1 }), { reads: parcel }),
        move: concurrent(() => {}, { writes: parcel }),
      };
      const first = scheduler.settle(callsOf('track', 'first'), tools);
      await turns();
      const next = scheduler.settle(callsOf('track', 1, 2), tools);
      await turns();
      goOn.resolve();
      await pass(2000);
      const errors = [...(await first), ...(await next)].flatMap(({ error }) => error ?? []);
      expect(errors[0].message).toContain('Deadlock');
    },
  );
});
