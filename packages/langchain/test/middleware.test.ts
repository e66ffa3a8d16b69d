import { BaseCallbackHandler } from '@langchain/core/callbacks/base';
import { ToolMessage } from '@langchain/core/messages';
import { tool } from '@langchain/core/tools';
import { barrier, gate } from '@parallel-tools/testkit';
import { giveWay } from '@parallel-tools/testkit/adapter-suite';
import { createMiddleware, toolCallLimitMiddleware, toolRetryMiddleware } from 'langchain';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { createScheduler } from '../src/index.ts';
import { KINDS, VERSIONS } from './agents.ts';
import { call, createScene, failWith, NOT_RUN, oneByOne } from './scene.ts';

const LIST_IT_FIRST = /parallelToolsMiddleware\(\) first/;
const threeWrites = [call('write', 'a'), call('write', 'b'), call('write', 'c')];
const wrapping = (wrapToolCall) => [createMiddleware({ name: 'Custom', wrapToolCall })];

/** Middleware that answers the call with this id itself. */
const answering = (id) =>
  wrapping((request, handler) =>
    request.toolCall.id === id
      ? new ToolMessage({ tool_call_id: id, content: 'cached' })
      : handler(request),
  );

/** An awaited callback that makes the tasks of a step start in reverse order. */
function reversingCallback() {
  let delay = 6;
  const handler = BaseCallbackHandler.fromMethods({
    async handleChainStart(_chain, _input, _id, _parent, _tags, _metadata, _type, name) {
      if (name !== 'tools' && name !== 'call') return;
      for (let turns = delay--; turns > 0; turns--) await giveWay();
    },
  });
  return Object.assign(handler, { awaitHandlers: true });
}

describe.each(KINDS)('calls that start out of order, %s', (kind) => {
  it("run in the model's order", async () => {
    const scene = await createScene(kind, { calls: threeWrites });
    await scene.send({ callbacks: [reversingCallback()] });
    expect(scene.trace).toEqual(oneByOne('a', 'b', 'c'));
  });

  it('do not wait for a sibling that ended before a resume', async () => {
    const calls = [call('write', 'a'), call('ask', 'b'), call('ask', 'c', 'other')];
    const scene = await createScene(kind, { calls, config: { callbacks: [reversingCallback()] } });
    const { __interrupt__: asked } = await scene.send();
    await scene.resume(Object.fromEntries(asked.map(({ id }) => [id, 'yes'])));
    expect(scene.results()).toEqual({ a: 'done a', b: 'b: yes', c: 'c: yes' });
  });

  it('keep their order under maxConcurrency', async () => {
    const calls = [...threeWrites, call('pay', 'd'), call('write', 'e')];
    const config = { maxConcurrency: 2, callbacks: [reversingCallback()] };
    const scene = await createScene(kind, { calls, config, needApproval: ['pay'], wraps: true });
    await scene.send();
    await scene.resume({ decisions: [{ type: 'approve' }] });
    expect(scene.trace).toEqual(oneByOne('a', 'b', 'c', 'd', 'e'));
  });
});

describe('v2', () => {
  it('skips a call that was overtaken in a step resumed after an abort', async () => {
    const running = gate();
    const calls = threeWrites.slice(0, 2);
    const scene = await createScene('v2', { calls, bodies: { a: running.wait } });
    const controller = new AbortController();
    const run = scene.send({ signal: controller.signal });
    await running.reached;
    controller.abort();
    await expect(run).rejects.toThrow(/abort/i);
    running.open();

    await scene.run(null, { callbacks: [reversingCallback()] });
    expect(scene.results()).toEqual({ a: NOT_RUN, b: 'done b' });
  });

  it('refuses maxConcurrency: 1, under which a stock agent ends without a word', async () => {
    const stock = await createScene('v2', { calls: threeWrites, options: 'stock' });
    await stock.send({ maxConcurrency: 1 });
    expect(stock.started()).toEqual(['a']);
    expect(stock.server.requests).toHaveLength(1);

    const scene = await createScene('v2', { calls: threeWrites });
    await expect(scene.send({ maxConcurrency: 1 })).rejects.toThrow('{ limit: 1 }');
    expect(scene.started()).toEqual([]);
  });

  it('stops waiting for a call that outer middleware answered behind an awaited callback', async () => {
    const arrived = gate();
    const outer = wrapping((request, handler) => {
      if (request.toolCall.id === 'a') return new ToolMessage({ tool_call_id: 'a', content: '' });
      vi.useFakeTimers({ toFake: ['setTimeout'] });
      void arrived.wait();
      return handler(request);
    });
    onTestFinished(() => void vi.useRealTimers());
    const scene = await createScene('v2', { calls: threeWrites.slice(0, 2), outer });
    const run = scene.send({ callbacks: [reversingCallback()] });
    await arrived.reached;
    await giveWay();
    vi.advanceTimersByTime(30_000);
    await expect(run).rejects.toThrow(LIST_IT_FIRST);
    expect(scene.started()).toEqual([]);
  });
});

describe.each(VERSIONS)('middleware listed ahead of ours, %s', (version) => {
  it('gets an error if it answers a call that another depends on', async () => {
    const scene = await createScene(version, { calls: threeWrites, outer: answering('a') });
    await expect(scene.send()).rejects.toThrow(LIST_IT_FIRST);
    expect(scene.started()).toEqual([]);
  });

  it('may answer a call that none depends on', async () => {
    const calls = [call('write', 'a', 'other'), ...threeWrites.slice(1)];
    const scene = await createScene(version, { calls, outer: answering('a') });
    await scene.send();
    expect(scene.trace).toEqual(oneByOne('b', 'c'));
  });

  it('gets an error if it delays a call that another depends on', async () => {
    const outer = wrapping(async (request, handler) => {
      if (request.toolCall.id === 'a') await giveWay();
      return handler(request);
    });
    const scene = await createScene(version, { calls: threeWrites, outer });
    await expect(scene.send()).rejects.toThrow(LIST_IT_FIRST);
    expect(scene.started()).not.toContain('b');
  });

  it('gets a failure as a result, so a retry cannot run the call out of order', async () => {
    const outer = [toolRetryMiddleware({ initialDelayMs: 0 })];
    const bodies = { a: failWith(new Error('Busy.')) };
    const scene = await createScene(version, { calls: threeWrites, bodies, outer });
    await scene.send();
    expect(scene.trace).toEqual(oneByOne('a'));
    const failure = expect.stringContaining('Busy.');
    expect(scene.results()).toEqual({ a: failure, b: NOT_RUN, c: NOT_RUN });
  });

  it('gets the same answer when it enters a call twice', async () => {
    const outer = wrapping((request, handler) => handler(request).then(() => handler(request)));
    const scene = await createScene(version, { calls: threeWrites, outer });
    await scene.send();
    expect(scene.trace).toEqual(oneByOne('a', 'b', 'c'));
    expect(scene.results()).toEqual({ a: 'done a', b: 'done b', c: 'done c' });
  });
});

describe.each(VERSIONS)('middleware listed after ours, %s', (version) => {
  const retry = () => [toolRetryMiddleware({ maxRetries: 1, initialDelayMs: 0, jitter: false })];

  it('retries a call before its dependents start', async () => {
    const flaky = vi.fn().mockRejectedValueOnce(new Error('Busy.'));
    const bodies = { a: flaky };
    const scene = await createScene(version, { calls: threeWrites, bodies, inner: retry() });
    await scene.send();
    expect(scene.trace).toEqual(oneByOne('a', 'a', 'b', 'c'));
  });

  it('still skips the dependents when it turns a failure into a message', async () => {
    const busy = new Error('Busy.');
    const setup = { calls: threeWrites, bodies: { a: failWith(busy) }, inner: retry() };
    const scene = await createScene(version, setup);
    await scene.send();
    const gaveUp = expect.stringContaining('after 2 attempts');
    expect(scene.results()).toEqual({ a: gaveUp, b: NOT_RUN, c: NOT_RUN });

    const throwing = await createScene(version, { ...setup, options: { onFailure: 'throw' } });
    await expect(throwing.send()).rejects.toBe(busy);
  });

  it('skips nothing when it turns invalid arguments into a message', async () => {
    const calls = [{ id: 'a', name: 'write', args: { tag: 7, key: 'key' } }, call('write', 'b')];
    const scene = await createScene(version, { calls, inner: retry() });
    await scene.send();
    expect(scene.results().b).toBe('done b');
  });

  it('does not retry a call that has timed out', async () => {
    const stuck = gate();
    const scene = await createScene(version, {
      calls: [call('plain', 'a')],
      bodies: { a: stuck.wait },
      inner: retry(),
      options: { timeoutMs: 20 },
    });
    await scene.send();
    stuck.open();
    await giveWay();
    expect(scene.started()).toEqual(['a']);
    expect(scene.results().a).toContain('timed out');
  });

  it('may answer a call itself, and mend arguments that the schema rejects', async () => {
    const inner = [
      ...answering('a'),
      createMiddleware({
        name: 'AddKey',
        wrapToolCall: ({ toolCall, ...request }, handler) =>
          handler({
            ...request,
            toolCall: { ...toolCall, args: { key: 'key', ...toolCall.args } },
          }),
      }),
    ];
    const calls = [threeWrites[0], { id: 'b', name: 'write', args: { tag: 'b' } }, threeWrites[2]];
    const scene = await createScene(version, { calls, inner });
    await scene.send();
    expect(scene.trace).toEqual(oneByOne('b', 'c'));
    expect(scene.results().a).toBe('cached');
  });

  it('ends the run with an error of its own', async () => {
    const forbidden = new Error('Forbidden.');
    const inner = wrapping((request, handler) =>
      request.toolCall.id === 'a' ? Promise.reject(forbidden) : handler(request),
    );
    const scene = await createScene(version, { calls: threeWrites, inner });
    await expect(scene.send()).rejects.toThrow('Forbidden.');
    expect(scene.started()).toEqual([]);
  });

  it('may give up on a tool, which keeps its keys until it ends', async () => {
    const stuck = gate();
    const gaveUp = new ToolMessage({ tool_call_id: 'a', content: 'Too slow.', status: 'error' });
    const inner = wrapping((request, handler) =>
      Promise.race([handler(request), stuck.reached.then(() => gaveUp)]),
    );
    const waiting = gate();
    const onEvent = ({ type }) => type === 'tool.waiting' && waiting.open();
    const options = { scheduler: createScheduler({ onEvent }) };
    const bodies = { a: stuck.wait };
    const first = await createScene(version, { calls: [threeWrites[0]], bodies, inner, options });
    await first.send();

    const second = await createScene(version, { calls: [threeWrites[1]], options });
    const run = second.send();
    await waiting.opened;
    expect(second.started()).toEqual([]);
    stuck.open();
    await run;
  });

  it('may bring a tool of its own, which takes a policy by name', async () => {
    const together = barrier(2);
    const late = tool(() => together().then(() => 'late'), { name: 'late', schema: z.object({}) });
    const inner = [
      createMiddleware({
        name: 'Late',
        wrapModelCall: (request, handler) =>
          handler({ ...request, tools: [...request.tools, late] }),
        wrapToolCall: (request, handler) => handler({ ...request, tool: request.tool ?? late }),
      }),
    ];
    const options = { policies: { late: { concurrent: true } } };
    const scene = await createScene(version, {
      calls: [{ name: 'late' }, { name: 'late' }],
      inner,
      options,
    });
    await scene.send();
    expect(Object.values(scene.results())).toEqual(['late', 'late']);
  });

  it('may refuse a call before the step, which skips its dependents', async () => {
    const inner = [toolCallLimitMiddleware({ toolName: 'pay', runLimit: 1 })];
    const calls = [
      call('pay', 'a', 'x'),
      call('pay', 'b'),
      call('write', 'c'),
      call('write', 'd', 'x'),
    ];
    const scene = await createScene(version, { calls, inner });
    await scene.send();
    expect(scene.trace).toEqual(oneByOne('a', 'd'));
    expect(scene.results().c).toEqual(NOT_RUN);
  });
});

it('runs a call whose history an earlier middleware has hidden', async () => {
  const hiding = createMiddleware({
    name: 'Hiding',
    wrapToolCall: (request, handler) => handler({ ...request, state: { messages: [] } }),
  });
  const scene = await createScene('v2', { calls: [call('write', 'a')], outer: [hiding] });
  await scene.send();
  expect(scene.results()).toEqual({ a: 'done a' });
});
