// Each test fails when LangChain changes something that src/compat relies on.
import { createRequire } from 'node:module';
import { AIMessage } from '@langchain/core/messages';
import { DynamicStructuredTool, tool } from '@langchain/core/tools';
import {
  Annotation,
  getConfig,
  getCurrentTaskInput,
  interrupt,
  MemorySaver,
  START,
  StateGraph,
} from '@langchain/langgraph';
import langgraph from '@langchain/langgraph/package.json' with { type: 'json' };
import { gate } from '@parallel-tools/testkit';
import { giveWay } from '@parallel-tools/testkit/adapter-suite';
import { createMiddleware } from 'langchain';
import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { Checkpoints } from '../src/compat/checkpoints.ts';
import { checkSameStep, currentDispatch } from '../src/compat/dispatch.ts';
import { GraphTask } from '../src/compat/graph-task.ts';
import { isRejection, isUnknownTool } from '../src/compat/result-kinds.ts';
import { isResumingHere } from '../src/compat/resuming.ts';
import { withConfig, withTaskInput } from '../src/compat/task-config.ts';
import { concurrent, createScheduler, ParallelToolNode } from '../src/index.ts';
import { hasLangChain, KINDS, VERSIONS } from './agents.ts';
import { call, createScene } from './scene.ts';

const State = Annotation.Root({
  text: Annotation(),
  log: Annotation({ reducer: (all, more) => [...all, ...more], default: () => ['old'] }),
});
const thread = { configurable: { thread_id: 'thread' } };
const graphOf = (node) =>
  new StateGraph(State)
    .addNode('node', node)
    .addEdge(START, 'node')
    .compile({ checkpointer: new MemorySaver() });

/** Runs `task` with a config that lacks or replaces these fields. */
const withChanged = (change, task) => {
  const configurable = { ...getConfig().configurable };
  change(configurable);
  return withConfig({ ...getConfig(), configurable }, task);
};

describe('a graph task', () => {
  it("tries updates through the graph's reducers, and applies none", async () => {
    const state = await graphOf(() => {
      const task = GraphTask.current();
      expect(task.reduce('log', [['a'], ['b']])).toEqual(['old', 'a', 'b']);
      expect(task.reduce('text', ['new'])).toBe('new');
      expect([task.kindOf('log', []), task.kindOf('text', '')]).toEqual(['reduced', 'single']);
      return {};
    }).invoke({ text: 'old' }, thread);
    expect(state).toEqual({ text: 'old', log: ['old'] });
  });

  it('runs again after an error, although it has tried an update', async () => {
    const resuming = [];
    const graph = graphOf(() => {
      GraphTask.current().reduce('log', [['a']]);
      if (resuming.push(isResumingHere(getConfig())) === 1) throw new Error('Failed.');
      return { text: 'done' };
    });
    await expect(graph.invoke({}, thread)).rejects.toThrow('Failed.');
    expect(await graph.invoke(null, thread)).toEqual({ text: 'done', log: ['old'] });
    expect(resuming).toEqual([false, true]);
  });

  it('can take a write back after it has ended', async () => {
    let revoke;
    const graph = new StateGraph(State)
      .addNode('first', () => void (revoke = GraphTask.current().sendRevocable(['text', 'first'])))
      .addNode('second', () => giveWay().then(() => (revoke(), { text: 'second' })))
      .addEdge(START, 'first')
      .addEdge(START, 'second')
      .compile({ checkpointer: new MemorySaver() });
    expect((await graph.invoke({}, thread)).text).toBe('second');
  });

  it('can be given another input', async () => {
    const node = () => {
      const configurable = withTaskInput(getConfig().configurable, () => ({ text: 'other' }));
      return withConfig({ ...getConfig(), configurable }, getCurrentTaskInput);
    };
    expect((await graphOf(node).invoke({ text: 'own' }, thread)).text).toBe('other');
  });

  it('finds what was stored beside its checkpoint, also in a subgraph', async () => {
    const seen = [];
    const inner = graphOf(async () => {
      const checkpoints = Checkpoints.current();
      const step = await checkpoints.get(checkpoints.currentId);
      seen.push([
        step?.wasInterrupted ?? false,
        [...(step?.tasks.values() ?? [])].flat().find(([key]) => key === 'ours'),
      ]);
      await checkpoints.keep(['ours', 1]);
      if (seen.length === 1) interrupt('Sure?');
      return {};
    });
    const graph = graphOf(inner);
    await graph.invoke({}, thread);
    await graph.invoke(null, thread);
    expect(seen).toEqual([
      [false, undefined],
      [true, ['ours', 1]],
    ]);
  });

  it.each([
    ['cannot read the state', (fields) => delete fields.__pregel_read, () => GraphTask.current()],
    [
      'has no checkpointer',
      (fields) => delete fields.__pregel_checkpointer,
      () => Checkpoints.current(),
    ],
    [
      'has no scratchpad',
      (fields) => delete fields.__pregel_scratchpad,
      () => withTaskInput(getConfig().configurable, {}),
    ],
    [
      'copies its writes',
      (fields) => {
        const send = fields.__pregel_send;
        fields.__pregel_send = (writes) => send(writes.map((write) => [...write]));
      },
      () => GraphTask.current().reduce('log', [['a']]),
    ],
    [
      'does not read its own writes',
      (fields) => (fields.__pregel_send = () => {}),
      () => GraphTask.current().reduce('text', ['new']),
    ],
  ])('that %s ends the run with the version', async (_, change, use) => {
    const graph = graphOf(() => withChanged(change, use));
    await expect(graph.invoke({}, thread)).rejects.toThrow(
      `@langchain/langgraph ${langgraph.version}`,
    );
  });
});

describe.each(VERSIONS)('createAgent %s', (version) => {
  it('shows how it dispatches, with one signal for a step', async () => {
    const seen = [];
    const wrapToolCall = (request, handler) => seen.push(currentDispatch()) && handler(request);
    const outer = [createMiddleware({ name: 'Watch', wrapToolCall })];
    await (
      await createScene(version, { calls: [call('write', 'a'), call('write', 'b')], outer })
    ).send();
    expect(seen.map(({ sharesTask }) => sharesTask)).toEqual([version === 'v1', version === 'v1']);
    expect(seen[0].signal).toBe(seen[1].signal);
    const mistaken = () => checkSameStep(seen[0], { ...seen[1], sharesTask: true });
    if (version === 'v2') expect(mistaken).toThrow(langgraph.version);
  });

  it.each([false, true])('ends with the very error of a tool (wrapped: %s)', async (wraps) => {
    const error = new Error('Disk full.');
    const scene = await createScene(version, {
      calls: [call('write', 'a')],
      bodies: { a: () => Promise.reject(error) },
      state: { note: z.string().optional() },
      options: { onFailure: 'throw' },
      wraps,
    });
    await expect(scene.send()).rejects.toBe(error);
  });

  it('words an unknown tool as we expect', async () => {
    const scene = await createScene(version, { calls: [call('missing', 'a')] });
    expect(isUnknownTool((await scene.send()).messages[2])).toBe(true);
  });

  it.runIf(hasLangChain('1.6.7'))('marks a rejection as we expect', async () => {
    const scene = await createScene(version, { calls: [call('pay', 'a')], needApproval: ['pay'] });
    await scene.send();
    const { messages } = await scene.resume({ decisions: [{ type: 'reject' }] });
    expect(isRejection(messages[2])).toBe(true);
  });
});

it.each(KINDS)(
  'gives each question its own answer, and runs no finished call again (%s)',
  async (kind) => {
    const calls = [call('write', 'a', 'x'), call('ask', 'b', 'y'), call('ask', 'c')];
    const scene = await createScene(kind, { calls });
    let state = await scene.send();
    while (state.__interrupt__) {
      const [{ id, value }] = state.__interrupt__;
      state = await scene.resume(kind === 'v2' ? { [id]: `for ${value}` } : `for ${value}`);
    }
    expect(scene.results()).toEqual({ a: 'done a', b: 'b: for b', c: 'c: for c' });
    expect(scene.started().toSorted()).toEqual(['a', 'b', 'c']);
  },
);

describe('a tool that hides its end keeps its write key after a timeout', () => {
  const fields = { name: 'slow', description: '', schema: z.object({}) };
  const required = createRequire(import.meta.url)('@langchain/core/tools');
  const asking = (name) => [
    new AIMessage({ content: '', tool_calls: [{ id: name, name, args: {} }] }),
  ];
  const instrumented = (body) => {
    const { func } = tool(body, fields);
    return new DynamicStructuredTool({ ...fields, func: (...args) => func(...args) });
  };

  it.each([
    ['made through import', (body) => tool(body, fields), true],
    ['made through require', (body) => required.tool(body, fields), true],
    ['inside a wrapper that we cannot see through', instrumented, false],
  ])('%s', async (_, build, showsItsEnd) => {
    const stuck = gate();
    const next = vi.fn();
    const node = new ParallelToolNode(
      [
        concurrent(
          build(() => stuck.wait()),
          { writes: 'key', timeoutMs: 20 },
        ),
        concurrent(tool(next, { ...fields, name: 'next' }), { writes: 'key', maxWaitMs: 5 }),
      ],
      { scheduler: createScheduler() },
    );

    expect((await node.invoke(asking('slow')))[0].text).toContain('timed out');
    expect((await node.invoke(asking('next')))[0].text).toContain('Not run:');
    stuck.open();
    await giveWay();
    await node.invoke(asking('next'));
    expect(next).toHaveBeenCalledTimes(showsItsEnd ? 1 : 0);
  });
});
