import { afterEach, describe, expect, test, vi } from 'vitest';
import { call, flush, keyed, stage, statuses } from '../../test/stage.ts';
import { memoryStore } from '../../test/stores/memory-store.ts';
import { concurrent, createScheduler, ToolDeadlockError } from '../index.ts';

afterEach(() => vi.useRealTimers());

/** `agent` is a concurrent tool that runs `args.calls` as a nested step. */
function team(policies = {}) {
  const scene = stage({ plain: {}, other: {}, keyed, ...policies });
  const scheduler = createScheduler();
  const nested = [];
  const agent = concurrent(async ({ calls, signalOf = (signal) => signal }, { signal }) => {
    nested.push(...(await scheduler.settle(calls, tools, { signal: signalOf(signal) })));
  });
  const tools = { ...scene.tools, agent };
  return { ...scene, nested, run: (calls, options) => scheduler.settle(calls, tools, options) };
}
const labelled = (name, label, args) => call(name, { label, ...args });
const agent = (...calls) => call('agent', { calls });

describe('unmarked calls', () => {
  test('of two sub-agents take turns, and hold up no marked call', async () => {
    const { run, running, finish } = team({ server: { takesTurns: false } });
    void run([
      agent(labelled('plain', 'a')),
      agent(labelled('other', 'b')),
      agent(labelled('keyed', 'marked', { writes: '/' })),
      agent(labelled('server', 'background')),
    ]);
    expect(await running()).toEqual(['a', 'marked', 'background']);
    await finish('a');
    expect(await running()).toContain('b');
  });

  test('of unrelated runs overlap', async () => {
    const { run, running } = team();
    void run([agent(labelled('plain', 'a'))], { conversation: 'one' });
    void run([agent(labelled('plain', 'b'))], { conversation: 'two' });
    void run([labelled('plain', 'c')]);
    expect(await running()).toEqual(['a', 'b', 'c']);
  });

  test('that run on after a timeout hold up their own tool only', async () => {
    vi.useFakeTimers();
    const { run, running, finish } = team({ plain: { timeoutMs: 100 } });
    const step = (...calls) => run(calls, { conversation: 'chat' });
    const first = step(labelled('plain', 'slow'));
    await vi.advanceTimersByTimeAsync(100);
    expect(statuses(await first)).toEqual(['failed']);

    void step(agent(labelled('plain', 'retry')), agent(labelled('other', 'other')));
    expect(await running()).toEqual(['slow', 'other']);
    await finish('other', 'slow');
    expect(await running()).toEqual(['retry']);
    await finish('retry');
  });

  test('that wait as their tool times out wait on, within a bound', async () => {
    vi.useFakeTimers();
    const { run, started, nested, finish } = team({ plain: { timeoutMs: 100 } });
    const step = run([agent(labelled('plain', 'slow')), agent(labelled('plain', 'next'))]);
    await vi.advanceTimersByTimeAsync(200);
    await step;
    expect(started).toEqual(['slow']);
    expect(nested[1].message).toContain('held by a call to "plain" that timed out');
    await finish('slow');
    expect([started, vi.getTimerCount()]).toEqual([['slow'], 0]);
  });

  test('fail where a turn closes a cycle', async () => {
    const scheduler = createScheduler();
    const bothHold = Promise.withResolvers();
    const errors = [];
    const nest = async (name) => {
      const [outcome] = await scheduler.settle([call(name)], tools);
      if (outcome.error) errors.push(outcome.error);
    };
    const tools = {
      left: concurrent(() => nest('holdsTurn')),
      holdsTurn: () => bothHold.promise.then(() => nest('needsKey')),
      needsKey: concurrent(() => {}, { writes: 'k' }),
      right: concurrent(() => bothHold.promise.then(() => nest('needsTurn')), { writes: 'k' }),
      needsTurn() {},
    };
    const step = scheduler.run([call('left'), call('right')], tools);
    await flush();
    bothHold.resolve();
    await step;
    expect(errors).toEqual([expect.any(ToolDeadlockError)]);
  });
});

describe('after Stop', () => {
  const derived = (signal) => {
    const controller = new AbortController();
    signal.addEventListener('abort', () => controller.abort());
    return controller.signal;
  };
  const reader = labelled('keyed', 'read', { reads: 'f' });
  const writer = labelled('keyed', 'write', { writes: 'f' });

  test.each([
    ['is passed on', undefined],
    ['is derived by a listener', derived],
  ])("a sub-agent's write does not start, where the signal %s", async (_, signalOf) => {
    const { run, started, nested } = team();
    const stop = new AbortController();
    const agents = [reader, writer].map((each) => call('agent', { calls: [each], signalOf }));
    void run(agents, { signal: stop.signal });
    await flush();
    stop.abort();
    await flush();
    expect(started).toEqual(['read']);
    expect(statuses(nested).sort((a, b) => a.localeCompare(b))).toEqual(['aborted', 'skipped']);
  });

  test('neither does that of another run under the same signal', async () => {
    const { run, started } = team();
    const stop = new AbortController();
    for (const each of [reader, writer]) void run([each], { signal: derived(stop.signal) });
    await flush();
    stop.abort();
    await flush();
    expect(started).toEqual(['read']);
  });

  test('a nested step without a signal can still clean up', async () => {
    const { run, started } = team();
    const stop = new AbortController();
    const cleanUp = call('agent', { calls: [writer], signalOf: () => undefined });
    void run([agent(reader), cleanUp], { signal: stop.signal });
    await flush();
    stop.abort();
    await flush();
    expect(started).toEqual(['read', 'write']);
  });
});

test('a background call holds up no other step of its group', async () => {
  const { tools, running } = stage({ server: { takesTurns: false }, plain: {} });
  const scheduler = createScheduler();
  for (const [label, tool] of Object.entries(tools)) {
    const place = scheduler.step({ group: 'team' }).reserve(call(label), tool);
    void place.run((context) => tool({ label }, context));
  }
  expect(await running()).toEqual(['server', 'plain']);
});

test('the unmarked calls of two steps of one conversation take turns on a store too', async () => {
  const scheduler = createScheduler({ store: memoryStore()() });
  const scene = stage({ plain: {} });
  const run = (label) =>
    scheduler.run([call('plain', { label })], scene.tools, { conversation: 'ann' });
  const steps = [run('first'), run('second')];
  expect(await scene.running()).toEqual(['first']);
  await scene.finish('first', 'second');
  await Promise.all(steps);
});
