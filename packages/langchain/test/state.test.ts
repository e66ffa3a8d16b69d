import { ToolMessage } from '@langchain/core/messages';
import { DynamicStructuredTool, tool } from '@langchain/core/tools';
import {
  getConfig,
  getCurrentTaskInput,
  interrupt,
  Overwrite,
  ReducedValue,
  UntrackedValue,
} from '@langchain/langgraph';
import { barrier, gate } from '@parallel-tools/testkit';
import { giveWay } from '@parallel-tools/testkit/adapter-suite';
import { createMiddleware } from 'langchain';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { KINDS, VERSIONS } from './agents.ts';
import { call, createScene, failWith, NOT_RUN, saving } from './scene.ts';

const list = (reducer) =>
  new ReducedValue(
    z.array(z.string()).default(() => []),
    { reducer },
  );
const state = {
  text: z.string().default('a b'),
  draft: new ReducedValue(z.string().default('a b'), { reducer: (_, next) => next }),
  log: list((all, more) => [...all, ...more]),
};
const capitalize = (key, letter) =>
  saving(({ state }) => ({ [key]: state[key].replace(letter, letter.toUpperCase()) }));
const twoWrites = [call('write', 'a'), call('write', 'b')];

describe.each(KINDS)("the graph's state, %s", (kind) => {
  it.each([
    ['without a reducer', 'text', {}],
    ['with a reducer', 'draft', {}],
    ['without a checkpointer', 'text', { checkpointer: false }],
    ['under maxConcurrency', 'text', { config: { maxConcurrency: 2 } }],
  ])('keeps both of two edits, %s', async (_, key, setup) => {
    const bodies = { a: capitalize(key, 'a'), c: capitalize(key, 'b') };
    const calls = [...twoWrites, call('write', 'c'), call('plain', 'd')];
    const scene = await createScene(kind, { state, calls, bodies, ...setup });
    expect((await scene.send({}, { text: 'a b' }))[key]).toBe('A B');
    expect(scene.results()).toMatchObject({ a: 'Saved.', c: 'Saved.' });
  });

  it('shows a call the earlier updates by every way, and applies each once', async () => {
    const sender = new DynamicStructuredTool({
      name: 'send',
      description: '',
      schema: z.object({}),
      async func() {
        const { __pregel_send: send, __pregel_read: read } = getConfig().configurable;
        send([['log', ['sent']]]);
        return `${read('log', true)} / ${read(['log'], false).log}`;
      },
    });
    const scene = await createScene(kind, {
      state,
      tools: [sender],
      calls: [
        call('write', 'a'),
        { id: 'b', name: 'send' },
        call('write', 'c'),
        call('write', 'd'),
      ],
      bodies: {
        a: saving(() => ({ log: ['a'] })),
        c: saving(() => ({ log: ['c'] })),
        d: ({ state }) => `${state.log} / ${getCurrentTaskInput().log}`,
      },
    });
    expect((await scene.send({}, { log: ['old'] })).log).toEqual(['old', 'a', 'sent', 'c']);
    expect(scene.results()).toMatchObject({
      b: 'old,a,sent / old,a',
      d: 'old,a,sent,c / old,a,sent,c',
    });
  });

  it('applies an update once through a reducer that changes its argument', async () => {
    const scene = await createScene(kind, {
      state: { log: list((all, more) => (all.push(...more), all)) },
      calls: [...twoWrites, call('write', 'c')],
      bodies: {
        a: saving(() => ({ log: ['a'] })),
        b: saving(({ state }) => ({ log: [`after ${state.log}`] })),
      },
    });
    expect((await scene.send()).log).toEqual(['a', 'after a']);
  });

  it('ends with the value of the later of two calls that overlap', async () => {
    const together = barrier(2);
    const scene = await createScene(kind, {
      state,
      calls: [call('write', 'a', 'x'), call('write', 'b', 'y')],
      bodies: {
        a: saving(() =>
          together()
            .then(giveWay)
            .then(() => ({ text: 'first' })),
        ),
        b: saving(() => together().then(() => ({ text: 'second' }))),
      },
    });
    expect((await scene.send()).text).toBe('second');
  });

  it.each(['async', 'exit'])('keeps edits across a pause (durability: %s)', async (durability) => {
    const edit = (letter) =>
      saving(({ state }) => ({
        text: state.text.replace(letter, letter.toUpperCase()),
        log: [`${letter} after ${state.log.length}`],
      }));
    const scene = await createScene(kind, {
      state,
      config: { durability },
      calls: [call('write', 'a'), call('write', 'b'), call('ask', 'c')],
      bodies: {
        a: edit('a'),
        b: edit('b'),
        c: (runtime) => interrupt('Again?') && edit('c')(runtime),
      },
    });
    await scene.send({}, { text: 'a b c' });
    await scene.resume('yes');
    expect(await scene.resume('yes')).toMatchObject({
      text: 'A B C',
      log: ['a after 0', 'b after 1', 'c after 2'],
    });
  });

  it('keeps an edit across an abort, and still skips what a failure skipped', async () => {
    const running = gate();
    let stalls = true;
    const scene = await createScene(kind, {
      state,
      config: { maxConcurrency: 2 },
      calls: [
        call('write', 'a'),
        call('write', 'x', 'other'),
        call('write', 'b'),
        call('write', 'y', 'other'),
      ],
      bodies: {
        a: capitalize('text', 'a'),
        x: () => Promise.reject(new Error('Failed.')),
        b: (runtime) => (stalls ? running.wait() : capitalize('text', 'b')(runtime)),
      },
    });
    const controller = new AbortController();
    const run = scene.send({ signal: controller.signal }, { text: 'a b' });
    await running.reached;
    await scene.until(() => scene.trace.includes('-x'));
    controller.abort();
    running.open();
    await expect(run).rejects.toThrow(/abort/i);

    stalls = false;
    expect((await scene.run(null)).text).toBe('A B');
    expect(scene.results().y).toEqual(NOT_RUN);
    expect(scene.started().toSorted()).toEqual(['a', 'b', 'b', 'x']);
  });

  it('takes the last Overwrite, and tells a call whose update LangGraph would drop', async () => {
    const scene = await createScene(kind, {
      state,
      calls: [...twoWrites, call('write', 'c'), call('write', 'd')],
      bodies: {
        a: saving(() => ({ log: new Overwrite(['a']) })),
        b: saving(({ state }) => ({ log: new Overwrite([...state.log, 'b']) })),
        c: saving(() => ({ log: ['c'] })),
      },
    });
    expect((await scene.send({}, { log: ['old'] })).log).toEqual(['a', 'b']);
    expect(scene.results().c).toContain('also changed "log". Repeat this call');
    expect(scene.results().d).toEqual(NOT_RUN);
    expect(scene.started()).toEqual(['a', 'b', 'c']);
  });
});

describe.each(VERSIONS)("the graph's state and other middleware, %s", (version) => {
  const supplying = (update) => {
    const late = tool((_, runtime) => update(runtime), { name: 'late', schema: z.object({}) });
    return createMiddleware({
      name: 'Late',
      wrapModelCall: (request, handler) => handler({ ...request, tools: [...request.tools, late] }),
      wrapToolCall: (request, handler) => handler({ ...request, tool: request.tool ?? late }),
    });
  };
  const calls = [call('write', 'a'), { id: 'b', name: 'late' }];

  it('tells the model when a tool that middleware supplies would undo an edit', async () => {
    const inner = [supplying(capitalize('draft', 'b'))];
    const bodies = { a: capitalize('draft', 'a') };
    const scene = await createScene(version, { state, calls, bodies, inner });
    expect((await scene.send({}, { draft: 'a b' })).draft).toBe('A b');
    expect(scene.results().b).toContain('none of its changes to the state were saved');
  });

  it('lets such a tool add to a list', async () => {
    const inner = [supplying(saving(() => ({ log: ['b'] })))];
    const bodies = { a: saving(() => ({ log: ['a'] })) };
    const scene = await createScene(version, { state, calls, bodies, inner });
    expect((await scene.send()).log).toEqual(['a', 'b']);
  });

  it.each([false, true])(
    'keeps an edit when outer middleware answers the last call (stream: %s)',
    async (stream) => {
      const cached = new ToolMessage({ tool_call_id: 'b', content: 'cached' });
      const wrapToolCall = (request, handler) =>
        request.toolCall.id === 'b' ? cached : handler(request);
      const scene = await createScene(version, {
        state,
        stream,
        config: { maxConcurrency: stream ? 2 : undefined },
        calls: twoWrites,
        bodies: { a: capitalize('text', 'a') },
        outer: [createMiddleware({ name: 'Cache', wrapToolCall })],
      });
      expect((await scene.send({}, { text: 'a b' })).text).toBe('A b');
    },
  );
});

describe('a value that a call gave before its step paused, v2', () => {
  const paused = async (setup = {}) => {
    const scene = await createScene('v2', {
      state,
      calls: [call('write', 'a'), call('ask', 'b')],
      bodies: {
        a: saving(() => ({ text: 'A b', log: new Overwrite(['a']) })),
        b: saving(({ state }) => ({
          text: state.text.replace('b', 'B'),
          log: new Overwrite([...state.log, 'b']),
        })),
      },
      ...setup,
    });
    await scene.send({}, { text: 'a b', log: ['old'] });
    return scene;
  };
  const valuesOf = async (scene) => (await scene.agent().graph.getState(scene.thread)).values;

  it.each(['async', 'exit'])('is in the thread (durability: %s)', async (durability) => {
    const scene = await paused({ config: { durability } });
    expect(await valuesOf(scene)).toMatchObject({ text: 'A b', log: ['a'] });
    await scene.agent().graph.updateState(scene.thread, { draft: 'new' }, 'tools');
    expect(await valuesOf(scene)).toMatchObject({ text: 'A b', log: ['a'], draft: 'new' });
  });

  it('stays when a new message follows', async () => {
    expect((await (await paused()).send()).text).toBe('A b');
  });

  it.each([
    ['gives way to a later one, even if the model fails', null, { text: 'A B', log: ['a', 'b'] }],
    ['and its successor give way to what the user sets', { text: 'mine' }, { text: 'mine' }],
  ])('%s', async (_, input, values) => {
    let fails = false;
    const wrapModelCall = (request, handler) =>
      fails ? Promise.reject(new Error('Overloaded.')) : handler(request);
    const scene = await paused({ inner: [createMiddleware({ name: 'Flaky', wrapModelCall })] });
    fails = true;
    await expect(scene.resume('yes')).rejects.toThrow('Overloaded.');
    fails = false;
    await (input ? scene.send({}, { ...input, log: [] }) : scene.run(null));
    expect(await valuesOf(scene)).toMatchObject(values);
  });

  it.each([
    ['yes', 'A B C'],
    ['no', 'A B c'],
  ])('gives way when outer middleware has asked, and hears %s', async (answer, text) => {
    const refused = new ToolMessage({ tool_call_id: 'c', content: 'Refused.' });
    const wrapToolCall = (request, handler) =>
      request.toolCall.id === 'c' && interrupt('Sure?') === 'no' ? refused : handler(request);
    const scene = await createScene('v2', {
      state,
      calls: [...twoWrites, call('write', 'c')],
      bodies: Object.fromEntries(['a', 'b', 'c'].map((tag) => [tag, capitalize('text', tag)])),
      outer: [createMiddleware({ name: 'Ask', wrapToolCall })],
    });
    await scene.send({}, { text: 'a b c' });
    expect((await scene.resume(answer)).text).toBe(text);
  });

  it('gives way to a later one before the hooks of other middleware run', async () => {
    const seen = [];
    const watcher = createMiddleware({
      name: 'Watcher',
      stateSchema: z.object({ text: z.string().default('') }),
      wrapModelCall: (request, handler) => (seen.push(request.state.text), handler(request)),
    });
    await (await paused({ inner: [watcher], wraps: true })).resume('yes');
    expect(seen).toEqual(['a b', 'A B']);
  });

  it.each([
    ['changes it', ({ text }) => ({ text: `${text}.` }), 'A B.'],
    ['only watches', () => undefined, 'A B'],
    [
      'ends the run',
      ({ messages }) => (messages.length > 1 ? { jumpTo: 'end' } : undefined),
      'A B',
    ],
  ])('gives way to a later one when a beforeModel hook %s', async (_, hook, text) => {
    const stateSchema = z.object({ text: z.string().default('') });
    const beforeModel = { canJumpTo: ['end'], hook };
    const inner = [createMiddleware({ name: 'Hook', stateSchema, beforeModel })];
    const scene = await paused({ inner, wraps: true });
    expect(await scene.resume('yes')).toMatchObject({ text, log: ['a', 'b'] });
  });

  it('does not pass for the later one when a returnDirect tool ends the run', async () => {
    const finish = saving(({ state }) => ({ text: `${state.text} ${interrupt('Sure?')}` }));
    const last = tool((_, runtime) => finish(runtime), {
      name: 'last',
      schema: z.object({}),
      returnDirect: true,
    });
    const scene = await paused({ tools: [last], calls: [call('write', 'a'), { name: 'last' }] });
    await expect(scene.resume('yes')).rejects.toThrow('both sides of a pause have set "text"');
  });

  it('is not lost if the call that has replaced it must run again', async () => {
    let fails = true;
    const wrapToolCall = async (request, handler) => {
      const result = await handler(request);
      if (fails && request.toolCall.id === 'b') await giveWay().then(failWith(new Error('Down.')));
      return result;
    };
    const bodies = { a: capitalize('text', 'a'), b: capitalize('text', 'b') };
    const outer = [createMiddleware({ name: 'Flaky', wrapToolCall })];
    const scene = await createScene('v2', { state, calls: twoWrites, bodies, outer });
    await expect(scene.send({}, { text: 'a b' })).rejects.toThrow('Down.');
    fails = false;
    expect((await scene.run(null)).text).toBe('A B');
  });

  it('is followed by the later one in a stream of updates, if nothing pauses', async () => {
    const bodies = { a: capitalize('text', 'a'), b: capitalize('text', 'b') };
    const scene = await createScene('v2', { state, calls: twoWrites, bodies });
    const input = { messages: ['go'], text: 'a b' };
    const stream = await scene.agent().stream(input, { ...scene.thread, streamMode: 'updates' });
    const updates = (await Array.fromAsync(stream)).flatMap(({ tools }) => tools ?? []);
    expect(updates.flatMap(({ text }) => text ?? []).at(-1)).toBe('A B');
  });

  it('stays if an earlier call gives its own after the resume', async () => {
    const scene = await paused({ calls: [call('ask', 'b', 'x'), call('write', 'a', 'y')] });
    expect(await scene.resume('yes')).toMatchObject({ text: 'A b', log: ['a'] });
  });
});

it.each(KINDS)('stores no untracked value while it waits for the last call, %s', async (kind) => {
  const scene = await createScene(kind, {
    state: { _secret: new UntrackedValue(z.string()) },
    calls: twoWrites,
    bodies: {
      a: saving(() => ({ _secret: ['hunter', 2].join('') })),
      b: ({ state }) => `${state._secret.length} characters`,
    },
  });
  await scene.send();
  expect(scene.results().b).toBe('7 characters');
  const stored = await Array.fromAsync(scene.checkpointer.list(scene.thread));
  expect(JSON.stringify(stored)).not.toContain('hunter2');
});

it.each(KINDS)('stores no untracked value with the results of a stopped step, %s', async (kind) => {
  const controller = new AbortController();
  const scene = await createScene(kind, {
    state: { _secret: new UntrackedValue(z.string()) },
    calls: twoWrites,
    bodies: {
      a: saving(() => ({ _secret: ['hunter', 2].join('') })),
      b: () => controller.abort(),
    },
  });
  await expect(scene.send({ signal: controller.signal })).rejects.toThrow();
  await scene.until(() => scene.trace.includes('-b'));
  await scene.send();
  expect(scene.results().a).toMatch(/^Saved/);
  const stored = await Array.fromAsync(scene.checkpointer.list(scene.thread));
  expect(JSON.stringify(stored)).not.toContain('hunter2');
});

describe.each(KINDS)('a new message after a stopped step, %s', (kind) => {
  it.each(['async', 'exit'])(
    'keeps the results of finished calls (durability: %s)',
    async (durability) => {
      const scene = await createScene(kind, {
        state,
        config: { durability },
        calls: [...twoWrites, call('ask', 'c')],
        bodies: { b: saving(() => ({ log: ['b'] })) },
      });
      await scene.send();
      await scene.send();
      const told = {
        a: 'done a',
        b: expect.stringMatching(/^Saved\..*changes to the state may not have been saved/s),
        c: expect.stringContaining('may or may not'),
      };
      expect(scene.results()).toEqual(told);
      await scene.send();
      expect(scene.results()).toEqual(told);
    },
  );
});
