import { ToolMessage } from '@langchain/core/messages';
import { tool } from '@langchain/core/tools';
import { interrupt } from '@langchain/langgraph';
import { gate } from '@parallel-tools/testkit';
import { giveWay } from '@parallel-tools/testkit/adapter-suite';
import { createMiddleware, modelRetryMiddleware } from 'langchain';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { concurrent, parallelToolsMiddleware } from '../src/index.ts';
import { VERSIONS } from './agents.ts';
import { call, createScene, failWith, NOT_RUN, oneByOne, saving } from './scene.ts';

const EAGER = { concurrent: true, eager: true, reads: ({ key }) => key };

/** The tool `plain` is an eager read here. The reply stays open until `finish`. */
async function streamingScene(version, { calls, policy, options, ...setup }) {
  const streaming = gate();
  const scene = await createScene(version, {
    replies: [{ calls, beforeFinish: streaming.wait }],
    options: { earlyStart: true, policies: { plain: { ...EAGER, ...policy } }, ...options },
    ...setup,
  });
  return { ...scene, finish: streaming.open };
}

/** Runs the step, and gives the calls that started before the reply ended. `last` is the last of them. */
async function startedEarly(scene, last, run = scene.send()) {
  await scene.until(() => scene.started().includes(last));
  const early = scene.started();
  scene.finish();
  await run;
  return early;
}

const wrapping = (wrapToolCall) => [createMiddleware({ name: 'Custom', wrapToolCall })];

describe.each(VERSIONS)('earlyStart, %s', (version) => {
  describe.each([
    ['chat completions', {}],
    ['Responses', { useResponsesApi: true }],
  ])('over %s', (_wire, modelFields) => {
    const calls = [
      call('plain', 'a'),
      call('write', 'b'),
      call('plain', 'c'),
      call('plain', 'd', 'x'),
    ];

    it.each([false, true])(
      'starts the eager calls that pass no conflict (stream: %s)',
      async (stream) => {
        const events = [];
        const options = { onEvent: ({ type, call }) => call.id === 'a' && events.push(type) };
        const scene = await streamingScene(version, { calls, options, modelFields, stream });
        expect(await startedEarly(scene, 'd')).toEqual(['a', 'd']);
        expect(scene.started()).toEqual(['a', 'd', 'b', 'c']);
        expect(scene.results()).toEqual({ a: 'done a', b: 'done b', c: 'done c', d: 'done d' });
        expect(events).toEqual(['tool.invoking', 'tool.ended', 'tool.invoked']);
      },
    );

    it('starts them under streamEvents version 3', async () => {
      const scene = await streamingScene(version, { calls, modelFields });
      const stream = await scene
        .agent()
        .streamEvents({ messages: ['go'] }, { ...scene.thread, version: 'v3' });
      expect(await startedEarly(scene, 'd', stream.output)).toEqual(['a', 'd']);
      expect(scene.started()).toEqual(['a', 'd', 'b', 'c']);
    });
  });

  it('keeps a conflicting call waiting for one that still runs', async () => {
    const reading = gate();
    const calls = [call('plain', 'a'), call('write', 'b'), call('write', 'c', 'x')];
    const scene = await streamingScene(version, { calls, bodies: { a: reading.wait } });
    const run = scene.send();
    await reading.reached;
    scene.finish();
    await scene.until(() => scene.trace.includes('-c'));
    reading.open();
    await run;
    expect(scene.trace).toEqual(['+a', '+c', '-c', '-a', '+b', '-b']);
  });

  it('counts a call once against its rate', async () => {
    const policy = { rate: { calls: 1, perMs: 3_600_000 }, maxWaitMs: 1 };
    const scene = await streamingScene(version, { calls: [call('plain', 'a')], policy });
    await startedEarly(scene, 'a');
    expect(scene.results()).toEqual({ a: 'done a' });
  });

  it.each([
    ['an error', { bodies: { a: failWith(new Error('Gone.')) } }, 'Gone.'],
    ['a timeout', { bodies: { a: gate().wait }, policy: { timeoutMs: 5 } }, 'timed out'],
    [
      "a timeout, where a tool's own error would end the run",
      {
        bodies: { a: gate().wait },
        policy: { timeoutMs: 5 },
        wraps: true,
        inner: wrapping((request, next) => next(request)),
      },
      'timed out',
    ],
    [
      'a returned failure',
      { bodies: { a: () => ({ code: 1 }) }, policy: { isFailure: ({ code }) => code } },
      '1',
    ],
  ])('hands over %s, which skips the dependents', async (_, setup, text) => {
    const scene = await streamingScene(version, {
      calls: [call('plain', 'a'), call('write', 'b')],
      ...setup,
    });
    await startedEarly(scene, 'a');
    expect(scene.started()).toEqual(['a']);
    expect(scene.results()).toEqual({ a: expect.stringContaining(text), b: NOT_RUN });
  });

  it('drops the result, and its update, when later middleware refuses the call', async () => {
    const refusal = new ToolMessage({ tool_call_id: 'a', content: 'Forbidden.', status: 'error' });
    const scene = await streamingScene(version, {
      state: { text: z.string().default('old') },
      calls: [call('plain', 'a'), call('write', 'b')],
      bodies: { a: saving(() => ({ text: 'new' })) },
      inner: wrapping(() => refusal),
    });
    const run = scene.send();
    await startedEarly(scene, 'a', run);
    expect((await run).text).toBe('old');
    expect(scene.results()).toEqual({ a: 'Forbidden.', b: NOT_RUN });
  });

  it('runs the call again when later middleware changes it', async () => {
    const inner = wrapping(({ toolCall, ...request }, handler) =>
      handler({ ...request, toolCall: { ...toolCall, args: { tag: 'z', key: 'key' } } }),
    );
    const scene = await streamingScene(version, { calls: [call('plain', 'a')], inner });
    await startedEarly(scene, 'a');
    expect(scene.results()).toEqual({ a: 'done z' });
  });

  it('reads again after a pause, since an edit may now conflict', async () => {
    const calls = [call('pay', 'a', 'x'), call('plain', 'b')];
    const scene = await streamingScene(version, { calls, needApproval: ['pay'] });
    await startedEarly(scene, 'b');
    const editedAction = { name: 'pay', args: { tag: 'a', key: 'key' } };
    await scene.resume({ decisions: [{ type: 'edit', editedAction }] });
    expect(scene.trace).toEqual(oneByOne('b', 'a', 'b'));
  });

  it('lets a call that asks a question ask it in its own task', async () => {
    const bodies = { a: () => interrupt('Sure?') };
    const scene = await streamingScene(version, { calls: [call('plain', 'a')], bodies });
    await startedEarly(scene, 'a');
    await scene.resume('yes');
    expect(scene.results()).toEqual({ a: 'yes' });
  });

  it('aborts the calls of a reply that is thrown away, and keeps nothing of them', async () => {
    const reading = gate();
    const signals = [];
    const scene = await createScene(version, {
      replies: [
        { calls: [call('plain', 'a')], beforeFinish: reading.reached, cut: 'break' },
        { calls: [call('plain', 'a')] },
      ],
      bodies: { a: ({ signal }) => (signals.push(signal) === 1 ? reading.wait() : 'second') },
      options: { earlyStart: true, policies: { plain: EAGER } },
      inner: [modelRetryMiddleware({ initialDelayMs: 0 })],
    });
    await scene.send();
    expect(signals.map(({ aborted }) => aborted)).toEqual([true, false]);
    expect(scene.results()).toEqual({ a: 'second' });
  });

  it.each(['streams', 'has ended'])(
    'aborts a call with its run, while the reply %s',
    async (moment) => {
      const signals = [];
      const bodies = { a: ({ signal }) => signals.push(signal) && gate().wait() };
      const calls = [call('plain', 'a'), call('write', 'b', 'x')];
      const scene = await streamingScene(version, { calls, bodies });
      const controller = new AbortController();
      const run = scene.send({ signal: controller.signal });
      await scene.until(() => signals.length > 0);
      if (moment === 'has ended') scene.finish();
      await scene.until(() => moment === 'streams' || scene.trace.includes('-b'));
      controller.abort();
      await expect(run).rejects.toThrow(/abort/i);
      await giveWay();
      expect(signals[0].aborted).toBe(true);
    },
  );

  it("starts no call that has `once`, a repeated id, or an approval in the run's context", async () => {
    const eager = (name, policy) =>
      concurrent(
        tool(() => scene.trace.push(`+${name}`), { name, schema: z.object({}) }),
        { eager: true, ...policy },
      );
    const scene = await streamingScene(version, {
      tools: [eager('single', { once: () => 'key' }), eager('guarded'), eager('twin')],
      calls: [
        { id: 'x', name: 'single' },
        { name: 'guarded' },
        { id: 'x', name: 'twin' },
        call('plain', 'a'),
      ],
      config: { context: { interruptOn: { guarded: true } } },
    });
    expect(await startedEarly(scene, 'a')).toEqual(['a']);
  });
});

it('starts nothing ahead of an approval that withParallelTools can see', async () => {
  const scene = await createScene('v2', {
    calls: [call('plain', 'a'), call('write', 'b')],
    options: { earlyStart: true, policies: { plain: EAGER } },
    needApproval: ['plain'],
    stream: true,
    wraps: true,
  });
  expect((await scene.send()).__interrupt__).toHaveLength(1);
  expect(scene.started()).toEqual([]);
});

it('refuses an earlyStart that is no boolean', () => {
  expect(() => parallelToolsMiddleware({ earlyStart: 'yes' })).toThrow('earlyStart');
});
