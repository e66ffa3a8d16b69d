import { afterEach, describe, expect, test, vi } from 'vitest';
import { call, flush, statuses } from '../../test/stage.ts';
import { memoryStore } from '../../test/stores/memory-store.ts';
import { readyKey } from '../adapter/index.ts';
import { concurrent, createScheduler, currentCall, orderTools, shared } from '../index.ts';
import { Conversation } from './conversation.ts';
import { MemorySeenTable } from './memory-seen-table.ts';

afterEach(() => vi.useRealTimers());

const byKey = ({ key }) => key;
const failing = () => Promise.reject(new Error('no'));
const read = (key = 'orders/7', more) => call('read', { key, ...more });
const write = (key = 'orders/7', more) => call('write', { key, ...more });
const edit = (key = 'orders/7') => call('edit', { key });

/** Rows with a counter each. `as(name, ...calls)` runs one step of that conversation. */
function desk({ versioned = false, reading, writing, ...options } = {}) {
  const rows = { 'orders/7': 1 };
  const version = versioned ? ({ key }) => rows[key] : undefined;
  const change = async ({ key, body }) => {
    await body?.();
    rows[key] = (rows[key] ?? 0) + 1;
    return currentCall().seenVersion;
  };
  const tools = {
    read: concurrent(({ body }) => body?.(), { reads: byKey, version, ...reading }),
    write: concurrent((args) => change(args), { writes: byKey, version, ...writing }),
    edit: concurrent((args) => change(args), { writes: byKey, version, ifUnchanged: false }),
    touch: concurrent(() => {}, { writes: byKey, version }),
    bare: concurrent((args) => change(args), { writes: byKey }),
    nest: concurrent(({ calls, conversation }) => scheduler.settle(calls, tools, { conversation })),
  };
  const scheduler = createScheduler(options);
  const step = (stepOptions, ...calls) => scheduler.settle(calls, tools, stepOptions);
  const as = async (conversation, ...calls) =>
    statuses(await step({ conversation }, ...calls)).join();
  return { rows, tools, scheduler, step, as };
}

describe.each([false, true])('with versions: %s', (versioned) => {
  test('a write over a change that its model has not seen is skipped, until it reads again', async () => {
    const events = [];
    const { as, step, rows } = desk({ versioned, onEvent: (event) => events.push(event) });
    await as('ann', read());
    await as('bob', write());
    const [refused, dependent] = await step({ conversation: 'ann' }, write(), edit());
    expect(refused).toMatchObject({
      status: 'skipped',
      stale: ['orders/7'],
      message: 'Not run: "orders/7" has changed since you read it. Read it again first.',
    });
    expect(events.at(-2)).toMatchObject({ type: 'tool.skipped', outcome: { stale: ['orders/7'] } });
    expect([dependent.status, rows['orders/7']]).toEqual(['skipped', 2]);
    await as('ann', read());
    expect(await as('ann', write())).toBe('ok');
  });

  test('a write outside any conversation is not checked, and counts', async () => {
    const { as } = desk({ versioned });
    await as('ann', read());
    await as(undefined, read());
    expect([await as(undefined, write()), await as('ann', write())]).toEqual(['ok', 'skipped']);
  });

  test('a blind write runs, and a refused one makes nobody stale', async () => {
    const { as } = desk({ versioned });
    await as('ann', read());
    expect(await as('bob', write())).toBe('ok');
    await as('bob', read());
    expect([await as('ann', write()), await as('bob', write())]).toEqual(['skipped', 'ok']);
  });

  test('a read counts from the next step on', async () => {
    const { as } = desk({ versioned });
    await as('ann', read());
    await as('bob', write());
    expect(await as('ann', read(), write())).toBe('ok,skipped');
    expect(await as('ann', write())).toBe('ok');
  });

  test.each(['write', 'edit', 'bare'])(
    'its own %s never makes a conversation stale',
    async (name) => {
      const { as } = desk({ versioned });
      const own = call(name, { key: 'orders/7' });
      expect(await as('ann', read(), own)).toBe('ok,ok');
      expect(await as('ann', own, write(), write())).toBe('ok,ok,ok');
    },
  );

  test('nor current, if it was stale', async () => {
    const { as } = desk({ versioned });
    await as('ann', read());
    await as('bob', write());
    expect([await as('ann', edit()), await as('ann', write())]).toEqual(['ok', 'skipped']);
  });

  test.each([
    ['before it', [read()], [], 'skipped'],
    ['beside it', [], [read()], 'skipped'],
    ['never', [], [], 'ok'],
  ])(
    'an approved write is checked as it runs, if its key was read %s',
    async (_, before, beside, status) => {
      const { as, step, scheduler, tools } = desk({ versioned });
      await as('ann', ...before);
      const approve = ({ name }) => (name === 'write' ? 'hold' : 'approve');
      const paused = await step({ conversation: 'ann', approve }, ...beside, write());
      await as('bob', write());
      const resume = () =>
        scheduler.resume(paused, tools, { conversation: 'ann', approve: () => 'approve' });
      expect((await resume()).at(-1).status).toBe(status);
      // A second click must not pass on the strength of a later read.
      await as('ann', read());
      expect((await resume()).at(-1).status).toBe(status);
    },
  );

  test('a read beside a held write does not vouch for it', async () => {
    const { as, step, scheduler, tools } = desk({ versioned });
    await as('ann', read());
    await as('bob', write());
    const approve = ({ name }) => (name === 'write' ? 'hold' : 'approve');
    const paused = await step({ conversation: 'ann', approve }, read(), write());
    const resumed = await scheduler.resume(paused, tools, {
      conversation: 'ann',
      approve: () => 'approve',
    });
    expect([statuses(resumed).join(), await as('ann', write())]).toEqual(['ok,skipped', 'ok']);
  });

  test.each(['approve', { deny: '' }])(
    'nor does it stand against the next held write, after %j',
    async (first) => {
      const { as, step, scheduler, tools } = desk({ versioned });
      const approve = ({ name }) => (name === 'write' ? 'hold' : 'approve');
      const decide = async (decision, ...calls) => {
        const paused = await step({ conversation: 'ann', approve }, ...calls);
        return (
          await scheduler.resume(paused, tools, { conversation: 'ann', approve: () => decision })
        ).at(-1).status;
      };
      await as('ann', read());
      await as('bob', write());
      expect(await decide(first, read(), write())).not.toBe('ok');
      expect(await decide('approve', read(), write())).toBe('ok');
    },
  );

  test('a sub-agent is somebody else, and any other nested call is its parent', async () => {
    const { as } = desk({ versioned });
    await as('ann', call('nest', { calls: [read()] }));
    await as('ann', call('nest', { calls: [write()] }));
    expect(await as('ann', write())).toBe('ok');
    await as('ann', call('nest', { calls: [write()], conversation: 'helper' }));
    expect(await as('ann', write())).toBe('skipped');
  });

  test('a duplicate gets its replay though it is stale, and a stale call uses up no `once` key', async () => {
    const other = call('bare', { key: 'orders/7' });
    const scoped = desk({ versioned, writing: { once: byKey }, scope: () => 's' });
    await scoped.as('ann', read());
    await scoped.as('bob', other);
    expect(await scoped.as('ann', write())).toBe('skipped');
    await scoped.as('ann', read());
    expect(await scoped.as('ann', write())).toBe('ok');
    await scoped.as('bob', other);
    expect(await scoped.step({ conversation: 'ann' }, write())).toMatchObject([
      { status: 'ok', replayed: true },
    ]);
  });
});

describe('a first read counts', () => {
  async function isStale({ as }) {
    await as('bob', write());
    return (await as('ann', write())) === 'skipped';
  }

  test('if it had ended when its step was aborted', async () => {
    const scene = desk();
    const stop = new AbortController();
    const stopper = read('other', { body: () => flush().then(() => stop.abort()) });
    await scene.step({ conversation: 'ann', signal: stop.signal }, read(), stopper);
    await flush();
    expect(await isStale(scene)).toBe(true);
  });

  test.each([false, true])(
    'if it had ended when the store was closed (after Stop: %s)',
    async (stops) => {
      const open = memoryStore(flush);
      const store = open();
      const stop = new AbortController();
      const [started, slow] = [Promise.withResolvers(), Promise.withResolvers()];
      const body = () => (started.resolve(), slow.promise);
      const options = { conversation: 'ann', signal: stop.signal };
      const step = desk({ store }).step(options, read(), read('other', { body }));
      await started.promise;
      await flush();
      if (stops) stop.abort();
      await store.close();
      slow.resolve();
      expect(statuses(await step)[0]).toBe('ok');
      expect(await isStale(desk({ store: open() }))).toBe(true);
    },
  );

  test("in a sub-agent that runs on after its parent's timeout", async () => {
    vi.useFakeTimers();
    const scene = desk();
    const slow = Promise.withResolvers();
    const subAgent = () => slow.promise.then(() => scene.as('ann', read()));
    const parent = concurrent(subAgent, { timeoutMs: 10 });
    const step = scene.scheduler.settle([call('parent')], { parent });
    await vi.advanceTimersByTimeAsync(10);
    expect(statuses(await step)).toEqual(['failed']);
    slow.resolve();
    await flush();
    expect(await isStale(scene)).toBe(true);
  });
});

describe('a version', () => {
  test('may call a tool on its own key, whose read no model gets', async () => {
    const version = () => scene.step({}, read()).then(() => ({}));
    const scene = desk({ writing: { version } });
    await scene.as('ann', read());
    expect(await scene.as('bob', write())).toBe('ok');
    expect([await scene.as('ann', write()), await scene.as('ann', write())]).toEqual([
      'skipped',
      'skipped',
    ]);
  });

  test("has its call's signal, which Stop fires", async () => {
    const signals = [];
    const version = () => (signals.push(currentCall().signal), new Promise(() => {}));
    const stop = new AbortController();
    void desk({ writing: { version } }).step({ conversation: 'ann', signal: stop.signal }, write());
    await flush();
    stop.abort();
    expect(signals.map(({ aborted }) => aborted)).toEqual([true]);
  });

  test('that never answers holds up neither its aborted step nor its key, on a store', async () => {
    vi.useFakeTimers();
    const version = () => new Promise(() => {});
    const scene = desk({ store: memoryStore()(), writing: { version } });
    const stop = new AbortController();
    const step = scene.step({ conversation: 'ann', signal: stop.signal }, write());
    await flush();
    stop.abort();
    expect(statuses(await step)).toEqual(['skipped']);
    expect(await scene.as('bob', edit())).toBe('ok');
  });
});

describe('a read does not count', () => {
  async function staleAfter(reread, options) {
    const scene = desk(options);
    await scene.as('ann', read());
    await scene.as('bob', write());
    await reread(scene);
    return (await scene.as('ann', write())) === 'skipped';
  }

  test('if it timed out', async () => {
    vi.useFakeTimers();
    const body = () => new Promise((resolve) => setTimeout(resolve, 20));
    const reread = ({ as }) =>
      Promise.all([as('ann', read(undefined, { body })), vi.runAllTimersAsync()]);
    expect(await staleAfter(reread, { timeoutMs: 10 })).toBe(true);
  });

  test('in a step that outlives its parent, so a worker can read and write round after round', async () => {
    const scene = desk();
    const parentEnded = Promise.withResolvers();
    const writes = [];
    async function work() {
      await parentEnded.promise;
      for (const _ of [1, 2]) {
        await scene.step({}, read());
        writes.push(...statuses(await scene.step({}, write())));
        await scene.as('bob', write());
      }
    }
    let worker = Promise.resolve([]);
    const body = () => void (worker = scene.step({}, read('third', { body: work })));
    await scene.as('ann', read('other', { body }));
    parentEnded.resolve();
    await worker;
    expect(writes).toEqual(['ok', 'ok']);
  });

  test('in place of an earlier one, if its step was aborted', async () => {
    const stop = new AbortController();
    const stopper = read('other', { body: () => flush().then(() => stop.abort()) });
    const reread = ({ step }) =>
      step({ conversation: 'ann', signal: stop.signal }, read(), stopper);
    expect(await staleAfter(reread)).toBe(true);
  });

  test.each([true, false])(
    'if its step was discarded, unless it is handed over: %s',
    async (handedOver) => {
      const reread = async ({ scheduler, tools }) => {
        const [early, real] = [scheduler.step({ run: 'ann' }), scheduler.step({ run: 'ann' })];
        const ranAs = early.reserve(read(), tools.read);
        await ranAs.run(() => {});
        await early.close({ discard: true });
        if (handedOver) await real.reserve(read(), tools.read).run(() => {}, { ranAs });
        await real.close();
      };
      expect(await staleAfter(reread)).toBe(!handedOver);
    },
  );

  test('if it threw, where its version says that the thing exists', async () => {
    const reread = ({ as }) => as('ann', read(undefined, { body: failing }));
    expect(await staleAfter(reread, { versioned: true })).toBe(true);
    expect(await staleAfter(reread)).toBe(false);
  });
});

test.each([
  ['a fixed key', { reading: { reads: 'memory' } }, 'memory'],
  ['the root', {}, '/'],
  ['a shared key', {}, shared('stock/1')],
  ['a widened key', { reading: { reads: ({ id }) => `orders/${id}` } }, 'orders'],
])('%s is only a lock, but for `ifUnchanged: true`', async (_, options, key) => {
  const outcomes = [];
  for (const ifUnchanged of [undefined, true, () => true, () => false]) {
    const { as } = desk({ ...options, writing: { ifUnchanged } });
    await as('ann', read(key));
    await as('bob', write(key));
    outcomes.push(await as('ann', write(key)));
  }
  expect(outcomes).toEqual(['ok', 'skipped', 'skipped', 'ok']);
});

test('a listing makes nothing seen', async () => {
  const { as } = desk({ writing: { ifUnchanged: true } });
  await as('ann', read(readyKey('a', { lockOnly: true })));
  await as('bob', write('a'));
  expect(await as('ann', write('a'))).toBe('ok');
});

test('a write with `ifUnchanged: true` makes its key seen', async () => {
  const { as } = desk({ writing: { ifUnchanged: true } });
  expect([await as('ann', write()), await as('bob', write())]).toEqual(['ok', 'ok']);
  expect(await as('ann', write())).toBe('skipped');
});

test.each([
  ['/orders/7/', 'skipped'],
  ['orders/7/items', 'skipped'],
  ['orders/8', 'ok'],
  ['orders', 'ok'],
  ['/', 'ok'],
])("after another's write of %s, a write of orders/7 is %s", async (key, status) => {
  const { as } = desk();
  await as('ann', read());
  await as('bob', write(key));
  expect(await as('ann', write())).toBe(status);
});

describe('scopes', () => {
  test("keep tenants' conversations and keys apart", async () => {
    const { step } = desk({ scope: ({ tenant }) => tenant, conversation: ({ chat }) => chat });
    const as = async (tenant, chat, one) =>
      (await step({ context: { tenant, chat } }, one))[0].status;
    await as('acme', '1', read());
    await as('zeta', '2', write());
    expect(await as('acme', '1', write())).toBe('ok');
    await as('acme', '2', write());
    expect([await as('zeta', '1', write()), await as('acme', '1', write())]).toEqual([
      'ok',
      'skipped',
    ]);
    expect(await as('acme', undefined, write())).toBe('failed');
  });

  test('let a write under no scope change the key in every scope', async () => {
    const scope = () => 'acme';
    const { as } = desk({ reading: { scope }, writing: { scope } });
    await as('ann', read());
    await as('bob', edit());
    expect(await as('ann', write())).toBe('skipped');
  });
});

describe('`version`', () => {
  test('sees an outsider, and no write that changed nothing', async () => {
    const { as, step, rows } = desk({ versioned: true });
    await as('ann', read());
    await as('bob', call('touch', { key: 'orders/7' }));
    expect(await step({ conversation: 'ann' }, write(), write())).toMatchObject([
      { value: 1 },
      { value: 2 },
    ]);
    rows['orders/7']++;
    expect([await as('ann', edit()), await as('ann', write())]).toEqual(['ok', 'skipped']);
  });

  test('sees that a thing has come to exist', async () => {
    const { as, rows } = desk({ versioned: true });
    await as('ann', read('new', { body: failing }));
    rows.new = 1;
    expect(await as('ann', write('new'))).toBe('skipped');
  });

  test("does not take an outsider's change for that of its own write that failed", async () => {
    const { as, rows } = desk({ versioned: true });
    await as('ann', read());
    const body = () => (rows['orders/7']++, failing());
    expect([await as('ann', write(undefined, { body })), await as('ann', write())]).toEqual([
      'failed',
      'skipped',
    ]);
  });

  test('names each of several keys', async () => {
    const rows = { a: 1, b: 1 };
    const policy = { version: async () => ({ ...rows }) };
    const { as, step } = desk({ reading: policy, writing: policy });
    await as('ann', read(['a', 'b']));
    expect(await step({ conversation: 'ann' }, write(['a', 'b']))).toMatchObject([{ value: rows }]);
    rows.b++;
    expect(await step({ conversation: 'ann' }, write(['a', 'b']))).toMatchObject([
      { stale: ['b'] },
    ]);
  });

  test('fails a write unrun if it throws before it, and changes no other outcome', async () => {
    const version = vi.fn(failing);
    const { as, rows } = desk({ reading: { version }, writing: { version } });
    expect([await as('ann', read()), await as('ann', write()), rows['orders/7']]).toEqual([
      'ok',
      'failed',
      1,
    ]);
    version.mockResolvedValueOnce(1);
    expect([await as('ann', write()), version.mock.calls.length]).toEqual(['ok', 4]);
  });

  test.each([
    [[true], 'failed'],
    [[false, true], 'ok'],
  ])('that hangs is bounded by the timeout: %j gives %s', async (hangs, status) => {
    vi.useFakeTimers();
    const version = () => (hangs.shift() ? new Promise(() => {}) : 1);
    const { as } = desk({ writing: { version, timeoutMs: 10 } });
    await as('ann', read());
    expect((await Promise.all([as('ann', write()), vi.advanceTimersByTimeAsync(10)]))[0]).toBe(
      status,
    );
  });

  test.each([
    [null, 'a', 'must give a string, a number or undefined'],
    [new Date(), 'a', 'must give a string, a number or undefined'],
    [NaN, 'a', 'must give a string, a number or undefined'],
    [{ a: true }, 'a', 'must give a string, a number or undefined'],
    [{ version: 1 }, 'a', 'names none of its keys'],
    [1, ['a', 'b'], 'must give an object by key'],
  ])('that gives %o for %j is a clear error', async (given, key, message) => {
    const { step } = desk({ writing: { version: () => given } });
    const [{ error }] = await step({ conversation: 'ann' }, write(key));
    expect(error.message).toContain(`The \`version\` of "write" ${message}`);
  });
});

test('orderTools checks the conversation that its option names', async () => {
  const { look, save } = orderTools(
    {
      look: concurrent(() => {}, { reads: byKey }),
      save: concurrent(() => 'saved', { writes: byKey }),
    },
    { conversation: ({ chat }) => chat },
  );
  await look({ key: 'note' }, { chat: 'ann' });
  expect(await save({ key: 'note' }, { chat: 'bob' })).toBe('saved');
  await expect(save({ key: 'note' }, { chat: 'ann' })).rejects.toThrow('"note" has changed');
});

test('memory keeps the newest 100,000 keys, and nothing of a key that nobody read', async () => {
  const table = new MemorySeenTable();
  await table.set(Array.from({ length: 100_002 }, (_, i) => [`${i}`, 'text']));
  expect(await table.get(['0', '1', '2', '100001'])).toEqual([
    undefined,
    undefined,
    'text',
    'text',
  ]);
  await table.noteWrite(['unread'], 'ann');
  expect(await table.watch(['unread'])).toEqual([{ last: 0, writer: '', lastByOther: 0 }]);
});

test('format 1 of what was seen opens, and a newer one is refused', async () => {
  const sample =
    '{"format":1,"seen":{"writes":[3],"version":"v2","isChecked":true},"beforePause":{"writes":[0],"version":null,"isChecked":true,"isStale":true}}';
  const table = new MemorySeenTable();
  await table.set([
    ['[null,"ann"]null/a', sample],
    ['[null,"ann"]null/b', '{"format":2}'],
  ]);
  const conversation = new Conversation('[null,"ann"]', table);
  expect((await conversation.recall(['null/a'])).get('null/a')).toEqual({
    seen: { writes: [3], version: 'v2', isChecked: true },
    beforePause: { writes: [0], version: null, isChecked: true, isStale: true },
  });
  await expect(conversation.recall(['null/b'])).rejects.toThrow('A newer version');
});
