// A node of the user's that calls ParallelToolNode and asks questions of its own, in any order.
import { AIMessage } from '@langchain/core/messages';
import { tool } from '@langchain/core/tools';
import {
  Annotation,
  Command,
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  Send,
  START,
  StateGraph,
  task,
} from '@langchain/langgraph';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { concurrent, createScheduler, ParallelToolNode } from '../src/index.ts';

const thread = { configurable: { thread_id: 'thread' } };

/** What the node does next: it asks itself, or through a subgraph, or runs a list of calls. */
const MOVES = [
  'itself',
  'subgraph',
  ['asks'],
  ['asksTwice'],
  ['delegates'],
  ['inTask'],
  ['paysOnce'],
  ['asks', 'asks'],
  ['asksTwice', 'works'],
  ['delegates', 'works'],
];

/** Each question is answered with its own name. Gives the names that were shown, and what each got. */
async function play(moves, { byId, restarts }) {
  const heard = new Map();
  const ask = (name) => void heard.set(name, [...(heard.get(name) ?? []), interrupt(name)]);
  const subgraph = new StateGraph(Annotation.Root({ name: Annotation() }))
    .addNode('ask', ({ name }) => name && ask(name))
    .addEdge(START, 'ask')
    .compile();
  const bodies = {
    asks: ask,
    asksTwice: (name) => [`${name} first`, `${name} second`].forEach(ask),
    delegates: (name) => subgraph.invoke({ name }),
    inTask: task('ask', async (name) => ask(name)),
    paysOnce: () => subgraph.invoke({ name: null }),
    works() {},
  };
  const schema = z.object({ name: z.string() });
  const tools = Object.entries(bodies).map(([name, body]) =>
    concurrent(
      tool(async (args) => (await body(args.name), 'Done.'), { name, schema }),
      name === 'paysOnce' ? { once: (args) => args.name } : {},
    ),
  );

  const checkpointer = new MemorySaver();
  const shared = createScheduler();
  function graph() {
    const node = new ParallelToolNode(tools, { scheduler: restarts ? createScheduler() : shared });
    async function work() {
      for (const [turn, move] of moves.entries()) {
        if (move === 'itself') ask(`${turn}`);
        else if (move === 'subgraph') await subgraph.invoke({ name: `${turn}` });
        else {
          const ids = move.map((_, position) => `${turn}.${position}`);
          const tool_calls = ids.map((id, at) => ({ id, name: move[at], args: { name: id } }));
          const results = await node.invoke([new AIMessage({ content: '', tool_calls })]);
          expect(results.map(({ text }) => text)).toEqual(ids.map(() => 'Done.'));
        }
      }
    }
    const builder = new StateGraph(MessagesAnnotation).addNode('work', work);
    return builder.addEdge(START, 'work').compile({ checkpointer });
  }

  const shown = [];
  let state = await graph().invoke({ messages: ['go'] }, thread);
  while (state.__interrupt__?.length && shown.length < 10) {
    const [{ id, value }] = state.__interrupt__;
    shown.push(value);
    state = await graph().invoke(new Command({ resume: byId ? { [id]: value } : value }), thread);
  }
  return { shown, heard };
}

describe.each([
  { byId: false, restarts: false },
  { byId: false, restarts: true },
  { byId: true, restarts: false },
  { byId: true, restarts: true },
])('answers by id: $byId, a restart before each: $restarts', (way) => {
  it.each(MOVES.filter(Array.isArray).map((calls) => [calls]))(
    'no answer for the calls %j serves another question',
    async (calls) => {
      for (const moves of MOVES.flatMap((next) => [
        [calls, next],
        ['itself', calls, next],
      ])) {
        const { shown, heard } = await play(moves, way);
        const wrong = [...heard].filter(([name, answers]) => answers.some((one) => one !== name));
        expect({ moves, wrong, shown }).toEqual({ moves, wrong: [], shown: [...heard.keys()] });
      }
    },
  );
});

it("gives no call of a step the answer to the node's own subgraph", async () => {
  const { shown } = await play(['subgraph', ['asks', 'asks']], { byId: false });
  expect(shown).toEqual(['0', '1.0', '1.1']);
});

it('gives a call its answer though the state was edited during the pause', async () => {
  const schema = z.object({});
  const tools = [
    tool(() => interrupt('Pay?'), { name: 'asks', schema }),
    tool(() => 'Done.', { name: 'works', schema }),
  ];
  const graph = new StateGraph(Annotation.Root({ ...MessagesAnnotation.spec, note: Annotation() }))
    .addNode('model', () => ({}))
    .addNode('tools', new ParallelToolNode(tools, { scheduler: createScheduler() }))
    .addEdge(START, 'model')
    .addEdge('model', 'tools')
    .compile({ checkpointer: new MemorySaver() });
  const tool_calls = tools.map(({ name }) => ({ id: name, name, args: {} }));

  await graph.invoke({ messages: [new AIMessage({ content: '', tool_calls })] }, thread);
  await graph.updateState(thread, { note: 'Edited.' });
  const { messages } = await graph.invoke(new Command({ resume: 'yes' }), thread);
  expect(messages.slice(1).map(({ text }) => text)).toEqual(['yes', 'Done.']);
});

describe('calls of different messages that have one id', () => {
  function mailer() {
    const sent = [];
    const schema = z.object({ to: z.string() });
    const send = tool(({ to }) => (sent.push(to), `Sent to ${to}.`), { name: 'send', schema });
    const node = new ParallelToolNode([send], { scheduler: createScheduler() });
    const results = [];
    async function mail({ to }) {
      const tool_calls = [{ id: 'call_0', name: 'send', args: { to } }];
      const [{ text }] = await node.invoke([new AIMessage({ content: '', tool_calls })]);
      results.push(text);
    }
    return { sent, results, mail };
  }

  it('each run in a node that has been resumed, and only once however often it is', async () => {
    const { sent, results, mail } = mailer();
    const graph = new StateGraph(MessagesAnnotation)
      .addNode('work', async () => {
        interrupt('Send all?');
        for (const to of ['ann', 'bob', 'ann']) await mail({ to });
        interrupt('Archive?');
      })
      .addEdge(START, 'work')
      .compile({ checkpointer: new MemorySaver() });
    await graph.invoke({ messages: ['go'] }, thread);
    await graph.invoke(new Command({ resume: 'yes' }), thread);
    expect(results).toEqual(['Sent to ann.', 'Sent to bob.', 'Sent to ann.']);
    await graph.invoke(new Command({ resume: 'yes' }), thread);
    expect(sent).toEqual(['ann', 'bob', 'ann']);
  });

  it('each run in tasks that are resumed together', async () => {
    const { sent, mail } = mailer();
    const graph = new StateGraph(MessagesAnnotation)
      .addNode('work', mail)
      .addConditionalEdges(START, () => ['ann', 'bob', 'ann'].map((to) => new Send('work', { to })))
      .compile({ checkpointer: new MemorySaver(), interruptBefore: ['work'] });
    await graph.invoke({ messages: ['go'] }, thread);
    await graph.invoke(null, thread);
    expect(sent.toSorted((a, b) => a.localeCompare(b))).toEqual(['ann', 'ann', 'bob']);
  });
});
