// A pause of a hand-built graph is single-use, wherever it is and whatever the node is given.
import { AIMessage } from '@langchain/core/messages';
import { tool } from '@langchain/core/tools';
import {
  Annotation,
  Command,
  interrupt,
  MemorySaver,
  messagesStateReducer,
  START,
  StateGraph,
} from '@langchain/langgraph';
import { expect, it, vi } from 'vitest';
import { z } from 'zod';
import { createScheduler, ParallelToolNode } from '../src/index.ts';

const thread = { configurable: { thread_id: 'thread' } };

const withUser = ({ id, tool_calls: [call] }) =>
  new AIMessage({ id, content: '', tool_calls: [{ ...call, args: { user: 'ann' } }] });

it.each([
  ['a review node', {}],
  ['a review node, and a copy of the reply with more arguments', { given: withUser }],
  ['a review node, and messages under another key', { key: 'chat' }],
  ['a breakpoint', { breakpoint: true }],
])('three resumes run a call once after %s', async (_, setup) => {
  const { key = 'messages', given = (reply) => reply, breakpoint } = setup;
  const pay = vi.fn(() => 'Paid.');
  const tools = [tool(pay, { name: 'pay', schema: z.object({}) })];
  const node = new ParallelToolNode(tools, { scheduler: createScheduler() });
  const reply = new AIMessage({ content: '', tool_calls: [{ id: 'a', name: 'pay', args: {} }] });
  const state = { [key]: Annotation({ reducer: messagesStateReducer, default: () => [] }) };
  const graph = new StateGraph(Annotation.Root(state))
    .addNode('model', () => ({ [key]: [reply] }))
    .addNode('review', () => (breakpoint ? undefined : void interrupt('Pay?')))
    .addNode('tools', async (values) => ({ [key]: await node.invoke([given(values[key].at(-1))]) }))
    .addEdge(START, 'model')
    .addEdge('model', 'review')
    .addEdge('review', 'tools')
    .compile({ checkpointer: new MemorySaver(), interruptBefore: breakpoint ? ['tools'] : [] });

  await graph.invoke({ [key]: ['go'] }, thread);
  const { config } = await graph.getState(thread);
  for (const _ of [1, 2, 3]) {
    const ended = await graph.invoke(breakpoint ? null : new Command({ resume: 'yes' }), config);
    expect(ended[key].at(-1).text).toBe('Paid.');
  }
  expect(pay).toHaveBeenCalledOnce();
});
