import { AIMessage, HumanMessage, RemoveMessage, ToolMessage } from '@langchain/core/messages';
import { tool } from '@langchain/core/tools';
import { Command, interrupt, Overwrite, Send } from '@langchain/langgraph';
import { gate } from '@parallel-tools/testkit';
import { sharedStore } from '@parallel-tools/testkit/adapter-suite';
import { humanInTheLoopMiddleware, toolRetryMiddleware } from 'langchain';
import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { concurrent, createScheduler } from '../src/index.ts';
import { decodeResult, encodeResult } from '../src/resume/stored-result.ts';
import { copyOf, KINDS } from './agents.ts';
import { call, createScene, failWith, NOT_RUN, saving } from './scene.ts';

const ONCE = { writes: ({ key }) => key, once: ({ key }) => key };
const again = (name, id) => ({ ...call(name, 'a'), id });
const twice = (name) => [{ calls: [again(name, 'first')] }, { calls: [again(name, 'second')] }];

describe.each(KINDS)('once, %s', (kind) => {
  it.each([
    ['is missing', ({ key }) => key],
    ['throws', ({ key }) => key.trim()],
    ['rejects', async ({ key }) => key.trim()],
  ])('tells the model of wrong arguments for which the key %s', async (_, once) => {
    const scene = await createScene(kind, {
      calls: [{ id: 'a', name: 'pay', args: { tag: 'a' } }, call('plain', 'b')],
      options: { policies: { pay: { once } }, onFailure: 'throw' },
    });
    await scene.send();
    expect(scene.results()).toEqual({ a: expect.stringMatching(/Invalid.*key/s), b: 'done b' });
  });

  it('replays an artifact and a command from a store, each under its own id', async () => {
    const rows = { rows: new Map([['at', new Date(0)]]) };
    const body = vi.fn(() => ['text', rows]);
    const schema = z.object({});
    const report = tool(body, { name: 'report', schema, responseFormat: 'content_and_artifact' });
    const open = await sharedStore();
    const ask = async (id) => {
      const scene = await createScene(kind, {
        state: { text: z.string().default('') },
        tools: [concurrent(report, { once: () => 'key' })],
        calls: [
          { id: `report ${id}`, name: 'report' },
          again('write', `write ${id}`),
          call('plain', 'c'),
        ],
        bodies: { a: saving(() => ({ text: `by ${id}` })), c: ({ state }) => state.text },
        options: { store: open(), policies: { write: ONCE } },
      });
      return { ...(await scene.send()), started: scene.started() };
    };

    await ask(1);
    const { messages, text, started } = await ask(2);
    expect(messages.slice(2, 5)).toMatchObject([
      { tool_call_id: 'report 2', name: 'report', content: 'text', artifact: rows },
      { tool_call_id: 'write 2', content: 'Saved.' },
      { content: 'by 1' },
    ]);
    expect({ text, started }).toEqual({ text: 'by 1', started: ['c'] });
    expect(body).toHaveBeenCalledOnce();
  });

  it('replays a result that reports a failure, which skips its dependents again', async () => {
    const isFailure = (text) => text.includes('declined');
    const scene = await createScene(kind, {
      replies: [
        { calls: [again('pay', 'first')] },
        { calls: [again('pay', 'second'), call('write', 'b')] },
      ],
      bodies: { a: () => '{"status":"declined"}' },
      options: { policies: { pay: { ...ONCE, isFailure } } },
    });
    await scene.send();
    expect(scene.results()).toMatchObject({ second: '{"status":"declined"}', b: NOT_RUN });
  });

  it('lets a call that asks a question resume, and skips its duplicate meanwhile', async () => {
    const options = { scheduler: createScheduler({ policies: { ask: ONCE } }) };
    const first = await createScene(kind, { calls: [call('ask', 'a')], options });
    const second = await createScene(kind, { calls: [call('ask', 'a')], options });
    await first.send();
    await second.send();
    await first.resume('yes');
    expect([first.results(), second.results()]).toEqual([{ a: 'a: yes' }, { a: NOT_RUN }]);
  });
});

describe('once and later middleware', () => {
  const options = () => ({ scheduler: createScheduler({ policies: { pay: ONCE } }) });
  const perCall = () => [
    humanInTheLoopMiddleware({ interruptOn: { pay: true }, interruptMode: 'per_call' }),
  ];

  it('asks about a duplicate, and does not count a rejected call', async () => {
    const replies = [...twice('pay'), { calls: [again('pay', 'third')] }];
    const scene = await createScene('v2', { replies, options: options(), inner: perCall() });
    await scene.send();
    await scene.resume({ type: 'reject' });
    expect((await scene.resume({ type: 'approve' })).__interrupt__).toHaveLength(1);
    await scene.resume({ type: 'approve' });
    expect(scene.results()).toMatchObject({ third: 'done a' });
    expect(scene.started()).toEqual(['a']);
  });

  it('takes the key of the arguments that a person has edited', async () => {
    const replies = [{ calls: [call('pay', 'b', 'wrong')] }, { calls: [again('pay', 'second')] }];
    const scene = await createScene('v2', { replies, options: options(), inner: perCall() });
    await scene.send();
    await scene.resume({ type: 'edit', edited_action: again('pay') });
    await scene.resume({ type: 'approve' });
    expect(scene.started()).toEqual(['a']);
  });

  it('is not run again by a retry', async () => {
    const inner = [toolRetryMiddleware({ initialDelayMs: 0 })];
    const bodies = { a: failWith(new Error('No answer.')) };
    const scene = await createScene('v2', {
      calls: [call('pay', 'a')],
      options: options(),
      inner,
      bodies,
    });
    await scene.send();
    expect(scene.started()).toEqual(['a']);
    expect(scene.results().a).toContain('after 3 attempts');
  });

  it('gives a duplicate what the tool returned after its timeout', async () => {
    const paying = gate();
    const replies = [twice('pay')[0], { ...twice('pay')[1], before: paying.open }];
    const scene = await createScene('v2', {
      replies,
      bodies: { a: () => paying.wait().then(() => 'Paid late.') },
      options: { policies: { pay: { ...ONCE, timeoutMs: 50 } } },
    });
    await scene.send();
    expect(scene.results()).toMatchObject({ second: 'Paid late.' });
  });
});

describe.each(KINDS)('a pause with a store, %s', (kind) => {
  it('runs a tool that asks twice once, when each answer is given twice at once', async () => {
    const open = await sharedStore();
    const paid = vi.fn(() => 'Paid.');
    const setup = { bodies: { a: () => interrupt('Really?') && paid() } };
    const scene = await createScene(kind, {
      ...setup,
      calls: [call('ask', 'a'), call('write', 'b', 'x')],
      options: { store: open() },
    });
    await scene.send();
    await scene.resume('yes');

    const copies = await Promise.all(
      [1, 2].map(() =>
        createScene(kind, {
          ...setup,
          replies: [],
          checkpointer: copyOf(scene.checkpointer),
          options: { store: open() },
        }),
      ),
    );
    await Promise.all(copies.map((copy) => copy.resume('yes')));
    expect(copies.map((copy) => copy.results())).toEqual(
      [1, 2].map(() => ({ a: 'Paid.', b: 'done b' })),
    );
    expect(paid).toHaveBeenCalledOnce();
  });

  it.each([
    ['an approval', 'pay', { decisions: [{ type: 'approve' }] }],
    ['a question', 'ask', 'yes'],
  ])(
    'runs a call once when %s is answered twice on one checkpointer, and again later',
    async (_, name, resume) => {
      const scene = await createScene(kind, {
        calls: [call(name, 'a'), call('write', 'b', 'x')],
        needApproval: ['pay'],
        options: { store: (await sharedStore())() },
      });
      await scene.send();
      const { config } = await scene.agent().getState(scene.thread);
      await Promise.all([scene.resume(resume), scene.resume(resume)]);
      await scene.run(new Command({ resume }), config);
      expect(scene.started().filter((tag) => tag === 'a')).toEqual(['a']);
      expect(scene.server.requests).toHaveLength(4);
    },
  );

  it('lets a rejection of every call win over a later approval', async () => {
    const open = await sharedStore();
    const setup = () => ({ needApproval: ['pay'], options: { store: open() } });
    const scene = await createScene(kind, { ...setup(), calls: [call('pay', 'a')] });
    await scene.send();
    const copy = await createScene(kind, {
      ...setup(),
      replies: [],
      checkpointer: copyOf(scene.checkpointer),
    });
    await scene.resume({ decisions: [{ type: 'reject' }] });
    await copy.resume({ decisions: [{ type: 'approve' }] });
    expect(copy.started()).toEqual([]);
    expect(copy.results().a).toContain('denied');
  });

  it('replays an approved call in time travel, and runs one that is asked for anew', async () => {
    const scene = await createScene(kind, {
      replies: ({ toolResults }) =>
        toolResults.length > 0 ? 'Done.' : { calls: [call('pay', 'a')] },
      needApproval: ['pay'],
      options: { store: (await sharedStore())() },
    });
    const approve = () => scene.resume({ decisions: [{ type: 'approve' }] });
    await scene.send();
    await approve();
    const history = await Array.fromAsync(scene.agent().getStateHistory(scene.thread));

    await scene.run(null, history.find(({ next }) => next[0] === 'tools').config);
    expect(scene.started()).toEqual(['a']);
    await scene.run(null, history.findLast(({ next }) => next[0]?.startsWith('model')).config);
    await approve();
    expect(scene.started()).toEqual(['a', 'a']);
  });
});

it('keeps all of a command for a replay', () => {
  const commandFor = (id, messageId) =>
    new Command({
      goto: [new Send('next', { messages: [new HumanMessage('Go on.')] }), 'other'],
      graph: Command.PARENT,
      update: {
        messages: [
          new RemoveMessage({ id: 'old' }),
          new ToolMessage({
            id: messageId,
            tool_call_id: id,
            content: 'Saved.',
            status: 'success',
          }),
          new AIMessage({ id: 'note', content: 'Noted.' }),
        ],
      },
    });
  const stored = structuredClone(encodeResult(commandFor('first', 'message'), { id: 'first' }));
  const fields = (key, value) =>
    key === 'kwargs' ? [value.id, value.tool_call_id, value.content] : value;
  const replayed = decodeResult(stored, { id: 'second' });
  expect(JSON.stringify(replayed, fields)).toBe(JSON.stringify(commandFor('second'), fields));
  expect(replayed.graph).toBe(Command.PARENT);

  const overwrite = encodeResult(new Command({ update: { log: new Overwrite([1]) } }), {});
  expect(decodeResult(structuredClone(overwrite), {}).update.log).toMatchObject({
    __overwrite__: [1],
  });
});

describe.each(KINDS)('under default settings, %s', (kind) => {
  it('refuses a tool whose marked function LangChain hides, until the tool is marked', async () => {
    const paid = vi.fn(() => 'Paid.');
    const policy = { once: () => 'order' };
    const hiding = (name) =>
      tool(
        concurrent(() => paid(), policy),
        { name, schema: z.object({}) },
      );
    const scene = await createScene(kind, {
      tools: [hiding('hidden'), concurrent(hiding('marked'), policy)],
      replies: ['hidden', 'marked', 'marked'].map((name, id) => ({
        calls: [{ id: `${id}`, name }],
      })),
    });
    await scene.send();
    expect(scene.results()).toEqual({
      0: expect.stringContaining('Mark the tool instead'),
      1: 'Paid.',
      2: 'Paid.',
    });
    expect(paid).toHaveBeenCalledOnce();
  });

  it.each([[[]], [[call('write', 'b', 'x')]]])(
    'rewrites a rejection that comes after the approval has run (%j)',
    async (others) => {
      const setup = { needApproval: ['pay'], options: { scheduler: createScheduler() } };
      const scene = await createScene(kind, { ...setup, calls: [call('pay', 'a'), ...others] });
      await scene.send();
      const copy = await createScene(kind, {
        ...setup,
        replies: [],
        checkpointer: copyOf(scene.checkpointer),
      });
      await scene.resume({ decisions: [{ type: 'approve' }] });
      const { messages } = await copy.resume({ decisions: [{ type: 'reject' }] });

      const told = expect.stringMatching(/too late.*done a/);
      expect(copy.results().a).toEqual(told);
      expect(messages.filter((one) => one.tool_call_id === 'a')).toMatchObject([
        { content: told, status: 'success' },
      ]);
      expect(copy.started()).toEqual([]);
    },
  );
});
