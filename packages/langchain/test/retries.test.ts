// To resume a step whose error ended the run is to retry it, unless a pause has held that step.
import { AIMessage } from '@langchain/core/messages';
import { tool } from '@langchain/core/tools';
import {
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  START,
  StateGraph,
} from '@langchain/langgraph';
import { createMiddleware } from 'langchain';
import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { createScheduler, ParallelToolNode } from '../src/index.ts';
import { roundAfter } from '../src/resume/retry.ts';
import { KINDS } from './agents.ts';
import { call, createScene, failWith, questions } from './scene.ts';

const busy = failWith(new Error('Busy.'));
const busyTwice = () => vi.fn().mockImplementationOnce(busy).mockImplementationOnce(busy);

describe.each(KINDS)('a tool whose error ends the run, %s', (kind) => {
  const wrapper = createMiddleware({ name: 'Wrapper', wrapToolCall: (call, next) => next(call) });
  const sceneOf = (body, setup) =>
    createScene(kind, {
      calls: [call('pay', 'a')],
      bodies: { a: body },
      ...(kind === 'node'
        ? { options: { onFailure: 'throw' } }
        : { inner: [wrapper], wraps: true }),
      ...setup,
    });

  it.each(['async', 'exit'])('runs again on each resume (durability: %s)', async (durability) => {
    const scene = await sceneOf(busyTwice(), { config: { durability } });
    await expect(scene.send()).rejects.toThrow('Busy.');
    await expect(scene.run(null)).rejects.toThrow('Busy.');
    await scene.run(null);
    expect(scene.results()).toEqual({ a: 'done a' });
  });

  it('runs once if it had been approved', async () => {
    const scene = await sceneOf(busy, { needApproval: ['pay'] });
    await scene.send();
    await expect(scene.resume({ decisions: [{ type: 'approve' }] })).rejects.toThrow('Busy.');
    await Promise.allSettled([scene.run(null)]);
    expect(scene.started()).toEqual(['a']);
  });

  it('is behind a pause once its retry has asked a question', async () => {
    const pay = vi.fn();
    const body = vi.fn(() => pay(interrupt('Pay?'))).mockImplementationOnce(busy);
    const scene = await sceneOf(body);
    await expect(scene.send()).rejects.toThrow('Busy.');
    expect(questions(await scene.run(null))).toEqual(['Pay?']);
    await Promise.all([scene.resume('yes'), scene.resume('yes')]);
    expect(pay).toHaveBeenCalledOnce();
  });
});

describe('a node that throws', () => {
  const thread = { configurable: { thread_id: 'thread' } };
  const input = () => ({
    messages: [new AIMessage({ content: '', tool_calls: [{ id: 'a', name: 'pay', args: {} }] })],
  });

  function graphOf(pay, nodeOptions, graphOptions) {
    const tools = [tool(pay, { name: 'pay', schema: z.object({}) })];
    const options = { scheduler: createScheduler(), handleToolErrors: false };
    return new StateGraph(MessagesAnnotation)
      .addNode('tools', new ParallelToolNode(tools, options), nodeOptions)
      .addEdge(START, 'tools')
      .compile({ checkpointer: new MemorySaver(), ...graphOptions });
  }

  it('gets every attempt of its retryPolicy', async () => {
    const retryPolicy = { initialInterval: 1, jitter: false, logWarning: false };
    const graph = graphOf(busyTwice().mockReturnValue('Paid.'), { retryPolicy });
    expect((await graph.invoke(input(), thread)).messages.at(-1).text).toBe('Paid.');
  });

  it('reads the record of a failure in format 1', async () => {
    const graph = graphOf(busyTwice().mockReturnValue('Paid.'), {}, { interruptBefore: ['tools'] });
    await graph.invoke(input(), thread);
    const { config } = await graph.getState(thread);
    const record = { version: 1, id: config.configurable.checkpoint_id };
    await graph.checkpointer.putWrites(config, [['__parallel_tools_failed', record]], 'task');
    for (const _ of [1, 2]) await expect(graph.invoke(null, thread)).rejects.toThrow('Busy.');
    expect((await graph.invoke(null, thread)).messages.at(-1).text).toBe('Paid.');
  });

  it('reads the record of an answer in format 1', () => {
    const record = ['__parallel_tools_answered', { version: 1, callIds: ['a'], round: 1 }];
    const answered = { id: 'answered', tasks: new Map([['task', [record]]]) };
    expect(roundAfter({ parentId: 'answered', followsTasks: true }, [answered], ['a'])).toBe(2);
  });

  it('runs its call once behind a breakpoint', async () => {
    const pay = busyTwice();
    const graph = graphOf(pay, {}, { interruptBefore: ['tools'] });
    await graph.invoke(input(), thread);
    for (const _ of [1, 2]) await expect(graph.invoke(null, thread)).rejects.toThrow('Busy.');
    expect(pay).toHaveBeenCalledOnce();
  });
});
