// A pause of a hand-built graph is single-use, wherever it is and whatever the node is given.
import { AIMessage, RemoveMessage, ToolMessage } from '@langchain/core/messages';
import { tool } from '@langchain/core/tools';
import {
  Annotation,
  Command,
  END,
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  messagesStateReducer,
  Send,
  START,
  StateGraph,
} from '@langchain/langgraph';
import { expect, it, vi } from 'vitest';
import { z } from 'zod';
import { createScheduler, ParallelToolNode } from '../src/index.ts';

const thread = { configurable: { thread_id: 'thread' } };

const payment = () =>
  new AIMessage({ content: '', tool_calls: [{ id: 'a', name: 'pay', args: {} }] });

function nodeWith(pay) {
  const tools = [tool(pay, { name: 'pay', schema: z.object({}) })];
  return new ParallelToolNode(tools, { scheduler: createScheduler() });
}

const untilPaid = ({ messages }) => (messages.at(-1).text === 'Paid.' ? END : 'forget');
const forgetLast = ({ messages }) => ({ messages: [new RemoveMessage(messages.at(-1))] });
const reworded = ({ tool_call_id, text }) => new ToolMessage({ tool_call_id, content: text });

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
  const node = nodeWith(pay);
  const reply = payment();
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

it.each(['a review node', 'a breakpoint'])(
  'a graph that removes an error and comes back to %s runs the call again, once',
  async (pause) => {
    const breakpoint = pause === 'a breakpoint';
    const pay = vi.fn(() => 'Paid.').mockRejectedValueOnce(new Error('Busy.'));
    const graph = new StateGraph(MessagesAnnotation)
      .addNode('review', () => (breakpoint ? {} : void interrupt('Pay?')))
      .addNode('tools', nodeWith(pay))
      .addNode('forget', forgetLast)
      .addEdge(START, 'review')
      .addEdge('review', 'tools')
      .addConditionalEdges('tools', untilPaid)
      .addEdge('forget', 'review')
      .compile({ checkpointer: new MemorySaver(), interruptBefore: breakpoint ? ['tools'] : [] });
    const resume = (config) =>
      graph.invoke(breakpoint ? null : new Command({ resume: 'yes' }), config);

    await graph.invoke({ messages: ['go', payment()] }, thread);
    await resume(thread);
    const { config } = await graph.getState(thread);
    for (const from of [thread, config, config]) {
      expect((await resume(from)).messages.at(-1).text).toBe('Paid.');
    }
    expect(pay).toHaveBeenCalledTimes(2);
  },
);

it.each([
  ['a Send', (state) => new Send('tools', state), 'review'],
  ['another node', () => 'tools', 'backup'],
])('a call is tried until it works, if errors are removed and %s leads to it', async (...row) => {
  const [, route, afterError] = row;
  const pay = vi.fn(() =>
    pay.mock.calls.length < 3 ? Promise.reject(new Error('Busy.')) : 'Paid.',
  );
  const node = nodeWith(pay);
  const forget = vi.fn(forgetLast);
  const graph = new StateGraph(MessagesAnnotation)
    .addNode('review', () => void interrupt('Pay?'))
    .addNode('tools', node)
    .addNode('backup', node)
    .addNode('forget', forget)
    .addEdge(START, 'review')
    .addConditionalEdges('review', route)
    .addConditionalEdges('tools', untilPaid)
    .addConditionalEdges('backup', untilPaid)
    .addEdge('forget', afterError)
    .compile({ checkpointer: new MemorySaver() });

  let state = await graph.invoke({ messages: ['go', payment()] }, thread);
  for (let asked = 0; state.__interrupt__ && asked < 3; asked++) {
    state = await graph.invoke(new Command({ resume: 'yes' }), thread);
  }
  expect(state.messages.at(-1).text).toBe('Paid.');
  expect(forget).toHaveBeenCalledTimes(2);
});

it.each([
  ['a rejection', 'no', (results) => results],
  ['an error that a node of its own has reworded', 'yes', (results) => results.map(reworded)],
])('a graph that removes %s can have the call approved', async (_, firstAnswer, rework) => {
  const pay = vi.fn(() => 'Paid.');
  if (firstAnswer === 'yes') pay.mockRejectedValueOnce(new Error('Busy.'));
  const node = nodeWith(pay);
  const rejection = new ToolMessage({ tool_call_id: 'a', content: 'No.', status: 'error' });
  const graph = new StateGraph(MessagesAnnotation)
    .addNode('review', () => ({ messages: interrupt('Pay?') === 'yes' ? [] : [rejection] }))
    .addNode('tools', async ({ messages }) => ({ messages: rework(await node.invoke(messages)) }))
    .addNode('forget', forgetLast)
    .addEdge(START, 'review')
    .addEdge('review', 'tools')
    .addConditionalEdges('tools', untilPaid)
    .addEdge('forget', 'review')
    .compile({ checkpointer: new MemorySaver() });

  await graph.invoke({ messages: ['go', payment()] }, thread);
  await graph.invoke(new Command({ resume: firstAnswer }), thread);
  const { messages } = await graph.invoke(new Command({ resume: 'yes' }), thread);
  expect(messages.at(-1).text).toBe('Paid.');
});

it('a node that answers part of a reply makes no new pause of the rest', async () => {
  const pay = vi.fn(() => 'Paid.');
  const node = nodeWith(pay);
  const calls = ['a', 'b'].map((id) => ({ id, name: 'pay', args: {} }));
  const replyWith = (tool_calls) => new AIMessage({ id: 'reply', content: '', tool_calls });
  const part = (call) => async () => ({ messages: await node.invoke([replyWith([call])]) });
  const graph = new StateGraph(MessagesAnnotation)
    .addSequence({ first: part(calls[0]), second: part(calls[1]) })
    .addEdge(START, 'first')
    .compile({ checkpointer: new MemorySaver(), interruptBefore: ['first', 'second'] });

  await graph.invoke({ messages: ['go', replyWith(calls)] }, thread);
  await graph.invoke(null, thread);
  const { config } = await graph.getState(thread);
  for (const from of [thread, config]) await graph.invoke(null, from);
  expect(pay).toHaveBeenCalledTimes(2);
});

it('a placeholder that a review removes does not make two decisions two pauses', async () => {
  const pay = vi.fn(() => 'Paid.');
  const result = (content, id) =>
    new ToolMessage({ id, content, tool_call_id: 'a', status: 'error' });
  const graph = new StateGraph(MessagesAnnotation)
    .addSequence({
      placeholder: () => ({ messages: [result('Waiting.', 'waiting')] }),
      review: () => void interrupt('Pay?'),
      tools: nodeWith(pay),
    })
    .addEdge(START, 'placeholder')
    .compile({ checkpointer: new MemorySaver() });
  await graph.invoke({ messages: ['go', payment()] }, thread);
  const { config } = await graph.getState(thread);

  for (const decision of [[result('Rejected.')], []]) {
    const messages = [new RemoveMessage({ id: 'waiting' }), ...decision];
    await graph.invoke(null, await graph.updateState(config, { messages }, 'review'));
  }
  expect(pay).not.toHaveBeenCalled();
});

it('a node that is retried after a resume runs its call once', async () => {
  const pay = vi.fn(() => 'Paid.');
  const node = nodeWith(pay);
  const report = vi.fn().mockRejectedValueOnce(new Error('Busy.'));
  async function work() {
    interrupt('Pay?');
    await report(await node.invoke([payment()]));
  }
  const graph = new StateGraph(MessagesAnnotation)
    .addNode('work', work, {
      retryPolicy: { initialInterval: 1, jitter: false, logWarning: false },
    })
    .addEdge(START, 'work')
    .compile({ checkpointer: new MemorySaver() });

  await graph.invoke({ messages: ['go'] }, thread);
  await graph.invoke(new Command({ resume: 'yes' }), thread);
  expect(report).toHaveBeenCalledTimes(2);
  expect(pay).toHaveBeenCalledOnce();
});
