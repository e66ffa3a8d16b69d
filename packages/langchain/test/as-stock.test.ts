// What a user must not notice when they add us to an agent.
import { BaseCallbackHandler } from '@langchain/core/callbacks/base';
import { AIMessage, RemoveMessage, ToolMessage } from '@langchain/core/messages';
import { RunnableBinding } from '@langchain/core/runnables';
import {
  Command,
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  MessagesValue,
  ReducedValue,
  REMOVE_ALL_MESSAGES,
  START,
  StateGraph,
  StateSchema,
} from '@langchain/langgraph';
import { gate } from '@parallel-tools/testkit';
import { giveWay } from '@parallel-tools/testkit/adapter-suite';
import {
  ClearToolUsesEdit,
  contextEditingMiddleware,
  createMiddleware,
  modelCallLimitMiddleware,
  piiMiddleware,
  summarizationMiddleware,
  todoListMiddleware,
  tool,
  toolCallLimitMiddleware,
  toolStrategy,
} from 'langchain';
import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import {
  concurrent,
  createScheduler,
  parallelToolsMiddleware,
  ParallelToolNode,
  withParallelTools,
} from '../src/index.ts';
import { chatModel, copyOf, KINDS, VERSIONS } from './agents.ts';
import { call, createScene, failWith, oneByOne, questions, saving } from './scene.ts';

const total = new ReducedValue(z.number().default(0), { reducer: (sum, more) => sum + more });
const text = new ReducedValue(z.string().default(''), { reducer: (_, next) => next });
const addTen = { state: { total }, bodies: { a: saving(() => ({ total: 10 })) } };
const thread = { configurable: { thread_id: 'thread' } };

describe.each(VERSIONS)('createAgent %s', (version) => {
  describe.each([false, true])('with withParallelTools: %s', (wraps) => {
    it("runs other middleware's afterAgent when a limit ends the run", async () => {
      const afterAgent = vi.fn();
      const inner = [
        toolCallLimitMiddleware({ runLimit: 1, exitBehavior: 'end' }),
        createMiddleware({ name: 'Audit', afterAgent }),
      ];
      const replies = ['a', 'b'].map((tag) => ({ calls: [call('write', tag)] }));
      await (await createScene(version, { replies, inner, wraps })).send();
      expect(afterAgent).toHaveBeenCalledOnce();
    });

    it('retries a structured output beside middleware with an afterModel hook', async () => {
      const responseFormat = toolStrategy(z.object({ sum: z.number() }));
      const replies = ['three', 3].map((sum) => ({
        calls: [{ name: responseFormat[0].name, args: { sum } }],
      }));
      const setup = { replies, inner: [todoListMiddleware()], extra: { responseFormat }, wraps };
      expect((await (await createScene(version, setup)).send()).structuredResponse).toEqual({
        sum: 3,
      });
    });

    it('applies updates in the order of the model, which an approval changes', async () => {
      const append = (tag) => saving(({ state }) => ({ text: state.text + tag }));
      const scene = await createScene(version, {
        calls: [call('pay', 'a'), call('write', 'b'), call('ask', 'c')],
        bodies: { a: append('a'), b: append('b'), c: append('c') },
        state: { text },
        needApproval: ['pay'],
        wraps,
      });
      await scene.send();
      await scene.resume({ decisions: [{ type: 'approve' }] });
      expect((await scene.resume('yes')).text).toBe('abc');
      expect(Object.keys(scene.results())).toEqual(['a', 'b', 'c']);
    });

    it("keeps the model's order through a hook that rebuilds the reply, and an approval", async () => {
      const scene = await createScene(version, {
        replies: [{ text: 'Mail ann@example.com', calls: [call('pay', 'a'), call('write', 'b')] }],
        needApproval: ['pay'],
        inner: [piiMiddleware('email', { strategy: 'redact', applyToOutput: true })],
        wraps,
      });
      await scene.send();
      const { messages } = await scene.resume({ decisions: [{ type: 'approve' }] });
      expect(messages[1].text).not.toContain('ann@');
      expect(scene.trace).toEqual(oneByOne('a', 'b'));
    });

    it('lets middleware edit the history in place', async () => {
      async function historyWith(options) {
        const edit = new ClearToolUsesEdit({ trigger: { tokens: 700 }, keep: { messages: 1 } });
        const long = () => 'word '.repeat(300);
        const scene = await createScene(version, {
          replies: ['a', 'b', 'c', 'd', 'e'].map((tag) => ({ calls: [call('write', tag)] })),
          bodies: { a: long, b: long, c: long },
          inner: [contextEditingMiddleware({ edits: [edit] })],
          options,
          wraps,
        });
        return [(await scene.send()).messages.map(({ text }) => text), scene.results()];
      }
      const stock = await historyWith('stock');
      expect(stock[0]).toContain('[cleared]');
      expect(await historyWith({})).toEqual(stock);
    });

    it('adds a value that the caller passes with every message', async () => {
      const scene = await createScene(version, { state: { total }, replies: [], wraps });
      for (const sum of [1, 2, 3]) expect((await scene.send({}, { total: 1 })).total).toBe(sum);
    });
  });

  it("throws a failure before another middleware's hook can end the run", async () => {
    const scene = await createScene(version, {
      calls: [call('write', 'a')],
      bodies: { a: failWith(new Error('Disk full.')) },
      inner: [modelCallLimitMiddleware({ runLimit: 1, exitBehavior: 'end' })],
      options: { onFailure: 'throw' },
      wraps: true,
    });
    await expect(scene.send()).rejects.toThrow('Disk full.');
  });

  it("ends with a tool's own error while its sibling still runs", async () => {
    const sibling = gate();
    const scene = await createScene(version, {
      calls: [call('write', 'a', 'x'), call('write', 'b', 'y')],
      bodies: {
        a: () => sibling.reached.then(failWith(new RangeError('No.'))),
        b: sibling.wait,
      },
      inner: [createMiddleware({ name: 'Pass', wrapToolCall: (request, next) => next(request) })],
      wraps: true,
    });
    const ended = scene.send().catch((error) => error);
    await scene.until(() => scene.trace.includes('-a'));
    sibling.open();
    expect(await ended).toMatchObject({ name: 'RangeError', message: 'No.' });
  });

  it.each([
    ['a summary', true],
    ['a summary', false],
    ['a redaction', true],
    ['a redaction', false],
  ])("counts a once call's update once after %s (checkpoints: %s)", async (cause, isStored) => {
    const writer = await createScene(version, { replies: [] });
    const middleware = {
      'a summary': summarizationMiddleware({
        model: chatModel(writer.server.baseURL),
        trigger: { messages: 4 },
        keep: { messages: 2 },
      }),
      'a redaction': piiMiddleware('email', { strategy: 'redact', applyToToolResults: true }),
    }[cause];
    const pay = ({ toolCallId }) => {
      const messages = [new ToolMessage({ tool_call_id: toolCallId, content: 'ann@example.com' })];
      return new Command({ update: { total: 10, messages } });
    };
    const calls = [call('pay', 'a'), call('write', 'b'), call('write', 'c'), call('pay', 'a')];
    const scene = await createScene(version, {
      replies: calls.map((one, id) => ({ calls: [{ ...one, id: `${id}` }] })),
      state: { total },
      bodies: { a: pay },
      options: { policies: { pay: { once: () => 'order' } } },
      inner: [middleware],
      wraps: true,
      ...(!isStored && { checkpointer: false }),
    });
    expect((await scene.send()).total).toBe(10);
    expect(scene.started()).toEqual(['a', 'b', 'c']);
  });

  it('counts an update once over three messages', async () => {
    const scene = await createScene(version, {
      ...addTen,
      calls: [call('write', 'a')],
      wraps: true,
    });
    for (const _ of [1, 2, 3]) expect((await scene.send()).total).toBe(10);
  });

  it('as a middleware, refuses that in a thread of a release too', async () => {
    const released = createMiddleware({ name: 'ParallelToolsMiddleware', afterModel: () => {} });
    const calls = [call('write', 'a')];
    const old = await createScene(version, {
      ...addTen,
      calls,
      options: 'stock',
      inner: [released],
    });
    await old.send();
    const { checkpointer } = old;
    const scene = await createScene(version, { ...addTen, replies: [], checkpointer });
    await expect(scene.send()).rejects.toThrow('"total" to itself');
  });

  it('as a middleware, refuses the message that would count it twice', async () => {
    const scene = await createScene(version, { ...addTen, calls: [call('write', 'a')] });
    expect((await scene.send()).total).toBe(10);
    const { message } = await scene.send().catch((error) => error);
    expect(message).toMatch(/"total" to itself.*withParallelTools/);

    const { checkpointer } = scene;
    const mended = await createScene(version, {
      ...addTen,
      replies: [],
      checkpointer,
      wraps: true,
    });
    const [, checkpoint_id] = /checkpoint_id "(.+)"/.exec(message);
    const configurable = { thread_id: 'thread', checkpoint_id };
    expect((await mended.send({ configurable })).total).toBe(10);
  });
});

it('keeps the order when an approval moves a call behind more calls than maxConcurrency', async () => {
  const calls = [call('pay', 'a'), call('write', 'b'), call('write', 'c')];
  const setup = { calls, needApproval: ['pay'], config: { maxConcurrency: 2 } };
  const approve = { decisions: [{ type: 'approve' }] };
  const wrapped = await createScene('v2', { ...setup, wraps: true });
  await wrapped.send();
  await wrapped.resume(approve);
  expect(wrapped.trace).toEqual(oneByOne('a', 'b', 'c'));

  const plain = await createScene('v2', setup);
  await plain.send();
  await expect(plain.resume(approve)).rejects.toThrow('withParallelTools');
  expect(plain.started()).toEqual([]);
});

describe('withParallelTools for an agent with a state and no middleware', () => {
  it.each([
    [
      'a name',
      (baseURL) => (
        vi.stubEnv('OPENAI_BASE_URL', baseURL),
        vi.stubEnv('OPENAI_API_KEY', 'none'),
        'openai:scripted'
      ),
    ],
    ['a binding', (baseURL) => new RunnableBinding({ bound: chatModel(baseURL), config: {} })],
  ])('sends what stock sends, and mends the reply, for a model given as %s', async (_, modelAt) => {
    async function run(options) {
      const extra = {};
      const calls = [call('write', 'a'), { ...call('write', 'b'), id: options ? 'b' : 'a' }];
      const scene = await createScene('v2', { ...addTen, calls, options, extra, wraps: true });
      extra.model = modelAt(scene.server.baseURL);
      await scene.send();
      return scene;
    }
    const [stock, ours] = [await run('stock'), await run(undefined)];
    expect(ours.server.requests[0].body).toEqual(stock.server.requests[0].body);
    expect(ours.trace).toEqual(oneByOne('a', 'b'));
    expect(Object.values(ours.results())).toEqual(['Saved.', 'done b']);
  });

  it('ends the run with a refusal, which a tool could only tell the model', async () => {
    const calls = [call('write', 'a'), call('write', 'b')];
    const scene = await createScene('v2', { ...addTen, calls, wraps: true });
    await expect(scene.send({ maxConcurrency: 1 })).rejects.toThrow('{ limit: 1 }');
    expect(scene.started()).toEqual([]);
  });

  it('refuses a second middleware of ours, and params that are no object', () => {
    expect(() => withParallelTools({ middleware: [parallelToolsMiddleware()] })).toThrow('itself');
    expect(() => withParallelTools('gpt')).toThrow('params');
  });
});

describe.each([['ask'], ['ask', 'other']])(
  'a node that asks after its calls (%s, %s)',
  (...names) => {
    async function paused(body = (answer) => answer) {
      const done = vi.fn(body);
      const schema = z.object({});
      const tools = [
        tool(() => done(interrupt('Run?')), { name: 'ask', schema }),
        tool(() => '', { name: 'other', schema }),
      ];
      const node = new ParallelToolNode(tools.map((each) => concurrent(each)));
      const graphOn = (checkpointer) =>
        new StateGraph(MessagesAnnotation)
          .addNode('work', async (state) => {
            const { messages } = await node.invoke(state);
            return { messages: [...messages, new AIMessage(`Publish: ${interrupt('Publish?')}`)] };
          })
          .addEdge(START, 'work')
          .compile({ checkpointer });
      const saver = new MemorySaver();
      const tool_calls = names.map((name) => ({ id: name, name, args: {} }));
      await graphOn(saver).invoke(
        { messages: [new AIMessage({ content: '', tool_calls })] },
        thread,
      );
      const resume = (value, on = saver) =>
        graphOn(on).invoke(new Command({ resume: value }), thread);
      return { done, saver, resume };
    }

    it.each([
      ['returns', undefined],
      ['fails', failWith(new Error('Failed.'))],
    ])('gets an answer of its own when the tool %s', async (_, body) => {
      const { done, resume } = await paused(body);
      expect(questions(await resume('yes'))).toEqual(['Publish?']);
      expect((await resume('no')).messages.at(-1).text).toBe('Publish: no');
      expect(done.mock.calls.at(-1)).toEqual(['yes']);
    });

    it('still asks when the first answer is given twice', async () => {
      const { saver, resume } = await paused();
      const copy = copyOf(saver);
      await resume('yes');
      expect(questions(await resume('yes', copy))).toEqual(['Publish?']);
    });
  },
);

describe.each(KINDS)("a once call's update, %s", (kind) => {
  const pay = (id) => ({ ...call('pay', 'a'), id });
  const once = () => ({
    scheduler: createScheduler({ policies: { pay: { once: () => 'order' } } }),
  });

  it('counts once in its thread, and reaches another', async () => {
    const setup = { ...addTen, options: once(), wraps: true };
    const replies = [{ calls: [pay('1'), pay('2')] }, { calls: [pay('3')] }];
    const first = await createScene(kind, { ...setup, replies });
    expect((await first.send()).total).toBe(10);
    const other = await createScene(kind, { ...setup, replies });
    expect((await other.send({ configurable: { thread_id: 'other' } })).total).toBe(10);
    expect([first.started(), other.started()]).toEqual([['a'], []]);
    expect(other.results()).toEqual({ 1: 'Saved.', 2: 'Saved.', 3: 'Saved.' });
  });

  it.each([
    ['its first checkpoint', -1, 'async'],
    ['before the model', -2, 'async'],
    ['before the model, with nothing stored on the way', -2, 'exit'],
  ])('reaches a branch that time travel starts from %s', async (_, position, durability) => {
    const replies = [{ calls: [pay('1')] }, 'Paid.', { calls: [pay('2')] }];
    const scene = await createScene(kind, { ...addTen, replies, options: once(), wraps: true });
    await scene.run({ messages: ['go'] });
    const agent = scene.agent();
    const history = await Array.fromAsync((agent.graph ?? agent).getStateHistory(scene.thread));
    const { config } = history.at(position);
    expect((await scene.run(null, { ...config, durability })).total).toBe(10);
    expect(scene.started()).toEqual(['a']);
  });

  it('reaches each of two resumes of one pause', async () => {
    const setup = { ...addTen, options: once(), needApproval: ['pay'], wraps: true };
    const first = await createScene(kind, { ...setup, calls: [pay('1')] });
    await first.send();
    const checkpointer = copyOf(first.checkpointer);
    const second = await createScene(kind, { ...setup, replies: [], checkpointer });
    for (const scene of [first, second]) {
      expect((await scene.resume({ decisions: [{ type: 'approve' }] })).total).toBe(10);
    }
    expect(second.started()).toEqual([]);
  });

  it('counts once after the history has been cut', async () => {
    const replies = [{ calls: [pay('1')] }, 'Paid.', { calls: [pay('2')] }];
    const scene = await createScene(kind, { ...addTen, replies, options: once(), wraps: true });
    await scene.send();
    const messages = [new RemoveMessage({ id: REMOVE_ALL_MESSAGES }), 'A summary.'];
    expect((await scene.run({ messages })).total).toBe(10);
    expect(scene.results()).toEqual({ 2: 'Saved.' });
  });
});

describe.each(KINDS)('two commands for the parent graph, %s', (kind) => {
  it.each([
    ['next', false],
    [undefined, false],
    ['next', true],
  ])('both arrive (goto: %s, wrapped: %s)', async (goto, wraps) => {
    const state = { total, owner: z.string().default('') };
    const leave =
      (amount) =>
      ({ toolCallId, state }) => {
        const messages = [new ToolMessage({ tool_call_id: toolCallId, content: 'Left.' })];
        const update = { total: amount, owner: state.owner + toolCallId, messages };
        return new Command({ graph: Command.PARENT, goto, update });
      };
    const calls = [call('write', 'a'), call('write', 'b')];
    const scene = await createScene(kind, {
      calls,
      state,
      bodies: { a: leave(1), b: leave(10) },
      checkpointer: false,
      wraps,
    });
    const child = scene.agent();
    const next = vi.fn(() => ({}));
    const parent = new StateGraph(new StateSchema({ messages: MessagesValue, ...state }))
      .addNode('child', child.graph ?? child, { ends: ['next'] })
      .addNode('next', next)
      .addEdge(START, 'child')
      .compile();
    const ended = await parent.invoke({ messages: ['go'], owner: '' });
    expect(ended).toMatchObject({ total: 11, owner: 'ab' });
    expect(ended.messages.map((message) => message.tool_call_id)).toEqual([undefined, 'a', 'b']);
    expect(next).toHaveBeenCalledTimes(goto ? 1 : 0);
  });
});

describe.each(KINDS)('two lists for a key that has no reducer in the child graph, %s', (kind) => {
  const plain = z.array(z.string()).default(() => []);
  const appending = new ReducedValue(plain, { reducer: (all, more) => [...all, ...more] });

  async function logOfParent(log, listOf) {
    const leave = (runtime) =>
      new Command({ graph: Command.PARENT, update: { log: listOf(runtime) } });
    const scene = await createScene(kind, {
      calls: [call('write', 'a'), call('write', 'b')],
      state: { log: plain },
      bodies: { a: leave, b: leave },
      checkpointer: false,
    });
    const child = scene.agent();
    const parent = new StateGraph(new StateSchema({ messages: MessagesValue, log }))
      .addNode('child', child.graph ?? child)
      .addEdge(START, 'child')
      .compile();
    return (await parent.invoke({ messages: ['go'], log: [] })).log;
  }

  it("both reach the parent's reducer", async () => {
    expect(await logOfParent(appending, ({ toolCallId }) => [toolCallId])).toEqual(['a', 'b']);
  });

  it('the later one stands for both, if it builds on the earlier', async () => {
    const extended = ({ state, toolCallId }) => [...state.log, toolCallId];
    expect(await logOfParent(plain, extended)).toEqual(['a', 'b']);
  });

  it('neither is dropped unnoticed', async () => {
    await expect(logOfParent(plain, ({ toolCallId }) => [toolCallId])).rejects.toThrow('"log"');
  });
});

describe.each(KINDS)('two commands that set a key which only the parent has, %s', (kind) => {
  async function parentAfter(fields, updateOf) {
    const handOff = ({ toolCallId }) => {
      const messages = [new ToolMessage({ tool_call_id: toolCallId, content: 'Left.' })];
      const update = { ...updateOf(toolCallId), messages };
      return new Command({ graph: Command.PARENT, goto: toolCallId, update });
    };
    const scene = await createScene(kind, {
      calls: [call('plain', 'a'), call('plain', 'b')],
      bodies: { a: handOff, b: handOff },
      checkpointer: false,
    });
    const child = scene.agent();
    const visited = [];
    const parent = new StateGraph(new StateSchema({ messages: MessagesValue, ...fields }))
      .addNode('child', child.graph ?? child, { ends: ['a', 'b'] })
      .addNode('a', () => void visited.push('a'))
      .addNode('b', () => void visited.push('b'))
      .addEdge(START, 'child')
      .compile();
    const { messages, ...state } = await parent.invoke({ messages: ['go'] });
    return { state, visited, told: messages.slice(1).map(({ text }) => text) };
  }

  it.each([
    ['name', z.string(), (id) => id, 'a'],
    ['flag', z.boolean(), (id) => id === 'a', true],
  ])('the first handoff keeps its %s, and the model is told of the second', async (...row) => {
    const [, field, valueOf, first] = row;
    expect(await parentAfter({ active: field }, (id) => ({ active: valueOf(id) }))).toEqual({
      state: { active: first },
      visited: ['a'],
      told: ['Left.', expect.stringMatching(/none of its changes .* "active"/)],
    });
  });

  it("both amounts reach the parent's reducer", async () => {
    expect(await parentAfter({ total }, () => ({ total: 5 }))).toEqual({
      state: { total: 10 },
      visited: ['a', 'b'],
      told: ['Left.', 'Left.'],
    });
  });
});

describe.each(KINDS)('a command whose message is a plain object, %s', (kind) => {
  const append = (tag) => (runtime) => {
    const messages = [{ role: 'tool', tool_call_id: runtime.toolCallId, content: 'Saved.' }];
    return new Command({ update: { owner: runtime.state.owner + tag, messages } });
  };
  const setup = {
    state: { owner: z.string().default('') },
    bodies: { a: append('a'), b: append('b') },
  };

  it.each([
    ['before', [call('write', 'a'), call('write', 'b'), call('ask', 'c', 'other')]],
    ['after', [call('write', 'a'), call('ask', 'b')]],
  ])('keeps the later update, made %s a pause', async (_, calls) => {
    const scene = await createScene(kind, { ...setup, calls });
    await scene.send();
    expect((await scene.resume('yes')).owner).toBe('ab');
  });

  it("is replayed under the duplicate's id", async () => {
    const scene = await createScene(kind, {
      ...setup,
      replies: ['1', '2'].map((id) => ({ calls: [{ ...call('pay', 'a'), id }] })),
      options: { policies: { pay: { once: () => 'order' } } },
    });
    expect((await scene.send()).owner).toBe('a');
    expect(scene.results()).toEqual({ 1: 'Saved.', 2: 'Saved.' });
  });
});

describe('commands for the parent graph, from tasks that start apart', () => {
  const slowStart = () => {
    let started = 0;
    const handleChainStart = async (...args) => {
      if (args[7] === 'tools' && started++ > 0) await giveWay().then(giveWay);
    };
    return Object.assign(BaseCallbackHandler.fromMethods({ handleChainStart }), {
      awaitHandlers: true,
    });
  };

  it.each([
    ['maxConcurrency', () => ({ maxConcurrency: 2 })],
    ['an awaited callback', () => ({ callbacks: [slowStart()] })],
  ])('all arrive, under %s', async (_, config) => {
    const leave = () => new Command({ graph: Command.PARENT, goto: 'next', update: { total: 1 } });
    const tags = ['a', 'b', 'c'];
    const scene = await createScene('v2', {
      calls: tags.map((tag) => call('write', tag, tag)),
      bodies: Object.fromEntries(tags.map((tag) => [tag, leave])),
      state: { total },
      checkpointer: false,
    });
    const parent = new StateGraph(new StateSchema({ messages: MessagesValue, total }))
      .addNode('child', scene.agent().graph, { ends: ['next'] })
      .addNode('next', () => ({}))
      .addEdge(START, 'child')
      .compile();
    const ended = await parent.invoke({ messages: ['go'] }, config());
    expect(ended.total).toBe(3);
  });
});
