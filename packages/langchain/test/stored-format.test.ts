import { readFile } from 'node:fs/promises';
import { tool } from '@langchain/core/tools';
import {
  Command,
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  START,
  StateGraph,
} from '@langchain/langgraph';
import { sharedStore } from '@parallel-tools/testkit/adapter-suite';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { ParallelToolNode } from '../src/index.ts';
import { decodeResult } from '../src/resume/stored-result.ts';
import { copyOf } from './agents.ts';
import { createScene, NOT_RUN, questions, saving } from './scene.ts';

// The samples are threads that users may have stored. Add new ones, and never rewrite these.
async function pausedThread(sample: string, edit = (json: string) => json) {
  const json = await readFile(new URL(`samples/${sample}.json`, import.meta.url), 'utf8');
  const saver = new MemorySaver();
  for (const saved of await saver.serde.loadsTyped('json', edit(json))) {
    const configurable = { thread_id: 'thread', checkpoint_ns: saved.namespace };
    const config = await saver.put({ configurable }, saved.checkpoint, saved.metadata);
    for (const [task, writes] of Map.groupBy(saved.writes, ([id]) => id)) {
      await saver.putWrites(
        config,
        writes.map((write) => write.slice(1)),
        task,
      );
    }
  }
  return saver;
}

const REJECT = { decisions: [{ type: 'reject', message: 'No.' }] };

describe.each([false, true])('a thread paused in format 1 (withParallelTools: %s)', (wraps) => {
  const sceneOf = (kind, setup) => createScene(kind, { ...setup, wraps });

  it('has the order, the keys and the broken JSON of its calls', async () => {
    const checkpointer = await pausedThread('format-1-approval');
    const scene = await sceneOf('v2', { checkpointer, replies: [], needApproval: ['pay'] });
    await scene.resume(REJECT);
    const broken = expect.stringContaining('not valid JSON');
    expect(scene.results()).toEqual({ a: 'No.', b: NOT_RUN, c: 'done c', d: broken });
  });

  it('has the answers of its finished calls', async () => {
    const checkpointer = await pausedThread('format-1-saved-answers');
    const scene = await sceneOf('node', { checkpointer, replies: [] });
    await scene.resume('yes');
    expect(scene.started()).toEqual(['c']);
    expect(scene.results()).toEqual({ a: 'done a', b: 'by command', c: 'c: yes' });
  });

  it.each([
    ['v2', 'format-1-approval', { decisions: [{ type: 'approve' }] }, ['a', 'b', 'c']],
    ['node', 'format-1-saved-answers', 'yes', ['c']],
  ] as const)('is single-use with a store (%s)', async (kind, sample, answer, held) => {
    const open = await sharedStore();
    const stored = await pausedThread(sample);
    const started = [];
    for (const checkpointer of [copyOf(stored), copyOf(stored)]) {
      const setup = {
        checkpointer,
        replies: [],
        needApproval: ['pay'],
        options: { store: open() },
      };
      const scene = await sceneOf(kind, setup);
      await scene.resume(answer);
      expect(scene.results().a).toBe('done a');
      started.push(...scene.started());
    }
    expect(started.toSorted()).toEqual(held);
  });

  it('has the update that waits for the last call', async () => {
    const scene = await sceneOf('v2', {
      checkpointer: await pausedThread('format-1-deferred'),
      state: { text: z.string() },
      replies: [],
      bodies: { b: saving(({ state }) => ({ text: `${state.text} b` })) },
    });
    expect((await scene.resume('yes')).text).toBe('a b');
  });

  it('has the value that a result carries to the model', async () => {
    const checkpointer = await pausedThread('format-1-carried');
    const scene = await sceneOf('v2', {
      checkpointer,
      state: { text: z.string() },
      replies: [],
    });
    expect((await scene.run(null)).text).toBe('a b');
  });

  it('has the finished calls of a step that a new message ends', async () => {
    const checkpointer = await pausedThread('format-1-finished');
    const scene = await sceneOf('node', { checkpointer, replies: [] });
    await scene.send();
    expect(scene.results().a).toBe('done a');
  });

  it('has the failure that is still to be thrown', async () => {
    const checkpointer = await pausedThread('format-1-failure');
    const options = { onFailure: 'throw' };
    const scene = await sceneOf('v2', { checkpointer, replies: [], options });
    await expect(scene.resume('yes')).rejects.toThrow('Disk full.');
    expect(scene.started()).toEqual(['b']);
  });
});

it.each([
  ['v2', 'format-1-approval', REJECT],
  ['node', 'format-1-saved-answers', 'yes'],
] as const)('%s runs nothing of a thread in a later format', async (kind, sample, answer) => {
  const later = (json: string) => json.replaceAll('"version": 1', '"version": 2');
  const checkpointer = await pausedThread(sample, later);
  const scene = await createScene(kind, { checkpointer, replies: [], needApproval: ['pay'] });
  await expect(scene.resume(answer)).rejects.toThrow('paused in format 2');
  expect(scene.started()).toEqual([]);
});

it("knows in format 1 that a question came from a lone call's subgraph", async () => {
  const graphOf = (work) =>
    new StateGraph(MessagesAnnotation).addNode('work', work).addEdge(START, 'work');
  const subgraph = graphOf(() => void interrupt('Run?')).compile();
  const delegate = () => subgraph.invoke({ messages: [] }).then(() => 'Done.');
  const node = new ParallelToolNode([tool(delegate, { name: 'delegate', schema: z.object({}) })]);
  const graph = graphOf(async (state) => {
    await node.invoke(state);
    interrupt('Publish?');
  }).compile({ checkpointer: await pausedThread('format-1-asked') });

  const thread = { configurable: { thread_id: 'thread' } };
  const state = await graph.invoke(new Command({ resume: 'yes' }), thread);
  expect(questions(state)).toEqual(['Publish?']);
});

it('replays a result that a store holds in format 1', async () => {
  const json = await readFile(new URL('samples/format-1-result.json', import.meta.url), 'utf8');
  expect(decodeResult(JSON.parse(json), { id: 'b' }).update).toMatchObject({
    text: 'a',
    messages: [{ type: 'tool', tool_call_id: 'b', content: 'Saved.' }],
  });
});
