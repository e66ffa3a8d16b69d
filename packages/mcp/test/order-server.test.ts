import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setImmediate as tick } from 'node:timers/promises';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { InMemoryTaskStore } from '@modelcontextprotocol/sdk/experimental/tasks/stores/in-memory.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { McpServer as McpServer1 } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { createMcpHandler, McpServer as McpServer2 } from '@modelcontextprotocol/server';
import {
  InMemorySpanExporter,
  SimpleSpanProcessor,
  TracerProvider,
} from '@opentelemetry/sdk-trace';
import { fileStore } from '@parallel-tools/core/node';
import { barrier, createFilesystem, gate } from '@parallel-tools/testkit';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import {
  concurrent,
  createScheduler,
  currentCall,
  defaultScheduler,
  orderServer,
  shared,
  ToolNoEffectError,
  ToolValidationError,
} from '../src/index.ts';
import { connect, counterServer, LEGACY, MODERN, stdio } from './connect.ts';
import { addCounter, addTen, TOTALS } from './counter.ts';

const text = (value) => ({ content: [{ type: 'text', text: value }] });
const newInfo = () => ({ name: crypto.randomUUID(), version: '1' });

async function listen(handle) {
  const server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return new StreamableHTTPClientTransport(new URL(`http://127.0.0.1:${server.address().port}`));
}

/** Both hosts build a server for each request. */
const MAJORS = {
  1: {
    McpServer: McpServer1,
    protocol: LEGACY,
    host: (build) =>
      listen(async (request, response) => {
        const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
        const server = build();
        response.on('close', () => void server.close());
        await server.connect(transport);
        await transport.handleRequest(request, response);
      }),
  },
  2: {
    McpServer: McpServer2,
    protocol: MODERN,
    host(build) {
      const handler = createMcpHandler(build);
      return listen(async (request, response) => {
        const { method, headers } = request;
        const closed = new AbortController();
        response.on('close', () => closed.abort());
        const init = { method, headers, body: await buffer(request), signal: closed.signal };
        const answer = await handler.fetch(new Request('http://127.0.0.1/', init));
        response.writeHead(answer.status, Object.fromEntries(answer.headers));
        response.end(await answer.text().catch(() => ''));
      });
    },
  },
};

describe.for(['1', '2'])('SDK %s.x', (major) => {
  const { McpServer, protocol, host } = MAJORS[major];

  async function clientOf(register, options, serverOptions) {
    const server = orderServer(new McpServer(newInfo(), serverOptions), options);
    register(server);
    const [near, far] = InMemoryTransport.createLinkedPair();
    await server.connect(far);
    return connect(near);
  }

  test('on stdio, ten increments count in order, even behind an asynchronous schema', async () => {
    const client = await connect(stdio(counterServer(major, 'ordered')), protocol);
    expect(await addTen(client)).toEqual(TOTALS);
  });

  test.each([true, false])('on HTTP, with a server a request, ordered: %s', async (isOrdered) => {
    const [info, state] = [newInfo(), { count: 0 }];
    const transport = await host(() => {
      const server = new McpServer(info);
      addCounter(isOrdered ? orderServer(server, { policies: {} }) : server, state);
      return server;
    });
    await addTen(await connect(transport, protocol));
    expect(state.count === 55).toBe(isOrdered);
  });

  test('on HTTP, a reply does not stop a step that its tool has left running', async () => {
    const [info, held, requestEnded] = [newInfo(), gate(), Promise.withResolvers()];
    const calls = ['a', 'b'].map((id) => ({ id, name: 'work', args: {} }));
    let job = Promise.resolve([]);
    const transport = await host(() => {
      const server = orderServer(new McpServer(info));
      server.registerTool('start', {}, () => {
        server.server.onclose = requestEnded.resolve;
        const { signal } = currentCall();
        job = createScheduler().settle(calls, { work: () => held.wait() }, { signal });
        return text('Started.');
      });
      return server;
    });
    await (await connect(transport, protocol)).callTool({ name: 'start' });
    await requestEnded.promise;
    await tick();
    held.open();
    expect(await job).toMatchObject([{ status: 'ok' }, { status: 'ok' }]);
  });

  test('a server that declares its tools capability is ordered too', async () => {
    const client = await clientOf(addCounter, {}, { capabilities: { tools: {} } });
    expect(await addTen(client)).toEqual(TOTALS);
  });

  test('a mark, a policy and a trusted hint each let calls overlap', async () => {
    const together = barrier(3);
    const meet = () => () => together().then(() => text('met'));
    const client = await clientOf(
      (server) => {
        server.registerTool('marked', {}, concurrent(meet()));
        server.registerTool('listed', {}, meet());
        server.registerTool('hinted', { annotations: { readOnlyHint: true } }, meet());
      },
      { policies: { listed: { concurrent: true } }, trustReadOnlyHint: true },
    );
    const results = ['marked', 'listed', 'hinted'].map((name) => client.callTool({ name }));
    expect(await Promise.all(results)).toMatchObject(Array(3).fill(text('met')));
  });

  test('a cancelled call is dropped if it waits, and keeps its turn if it runs', async () => {
    const held = gate();
    const edit = vi.fn(() => held.wait().then(() => text('edited')));
    const inputSchema = z.object({ n: z.number() });
    const client = await clientOf((server) => server.registerTool('edit', { inputSchema }, edit));
    const run = new AbortController();
    const call = (n, signal) => client.callTool({ name: 'edit', arguments: { n } }, { signal });
    const cancelled = Promise.allSettled([call(1, run.signal), call(2, run.signal)]);
    const last = call(3);
    await held.reached;
    run.abort();
    await cancelled;
    await tick();
    expect(edit).toHaveBeenCalledTimes(1);
    held.open();
    await last;
    expect(edit.mock.calls.map(([{ n }]) => n)).toEqual([1, 3]);
  });

  test("`once` holds across servers on one store, under the scope of the SDK's context", async () => {
    const folder = await createFilesystem();
    const stores = [fileStore(folder.root), fileStore(folder.root)];
    onTestFinished(() => Promise.all(stores.map((store) => store.close())).then(folder.close));
    const refund = concurrent(
      vi.fn(({ order }) => text(`refunded ${order}`)),
      { once: ({ order }) => order, scope: (context) => (context.mcpReq ?? context)._meta.tenant },
    );
    const inputSchema = z.object({ order: z.coerce.string() });
    const call = async (store, tenant) => {
      const register = (server) => server.registerTool('refund', { inputSchema }, refund);
      const client = await clientOf(register, { store, name: 'shop' });
      return client.callTool({ name: 'refund', arguments: { order: 7 }, _meta: { tenant } });
    };
    const results = [call(stores[0], 'a'), call(stores[1], 'a'), call(stores[1], 'b')];
    expect(await Promise.all(results)).toMatchObject(Array(3).fill(text('refunded 7')));
    expect(refund).toHaveBeenCalledTimes(2);
  });

  test("failures reach the client as the SDK's own, and each call has a span", async () => {
    const exporter = new InMemorySpanExporter();
    const spanProcessors = [new SimpleSpanProcessor({ exporter })];
    const register = (server) =>
      server.registerTool('fail', { inputSchema: z.object({ n: z.number() }) }, () => {
        throw new Error('no');
      });
    const tracer = new TracerProvider({ spanProcessors }).getTracer('test');
    const ordered = await clientOf(register, { tracer });

    const bare = new McpServer(newInfo());
    register(bare);
    const [near, far] = InMemoryTransport.createLinkedPair();
    await bare.connect(far);
    const stock = await connect(near);

    for (const params of [{ name: 'fail', arguments: { n: 1 } }, { name: 'fail' }, { name: 'x' }]) {
      const answerOf = (client) =>
        client.callTool(params).catch((error) => [error.code, error.message]);
      expect(await answerOf(ordered)).toEqual(await answerOf(stock));
    }
    const spans = exporter.getFinishedSpans().map(({ name }) => name);
    expect(spans).toEqual(['execute_tool fail', 'execute_tool fail', 'execute_tool x']);
  });

  const refusal = 'MCP error -32602: Input validation error: Invalid arguments for tool pay: no';

  test.each([
    ["returns another server's refusal", () => ({ ...text(refusal), isError: true }), 1],
    ["throws another server's refusal", () => Promise.reject(new Error(refusal)), 1],
    ['returns what the SDK refuses', () => ({ content: 'paid' }), 1],
    ['says that it did nothing', () => Promise.reject(new ToolNoEffectError('No.')), 2],
    ['finds its arguments wrong', () => Promise.reject(new ToolValidationError('No.')), 2],
  ])('a `once` tool that %s runs again only if it cannot have acted', async (_, body, times) => {
    const pay = vi.fn(body);
    const inputSchema = z.object({ amount: z.number() });
    const key = crypto.randomUUID();
    const client = await clientOf((server) =>
      server.registerTool('pay', { inputSchema }, concurrent(pay, { once: () => key })),
    );
    // The SDK's own refusal of the first call leaves the key free.
    for (const amount of ['five', 5, 5]) {
      await client.callTool({ name: 'pay', arguments: { amount } }).catch(() => {});
    }
    expect(pay).toHaveBeenCalledTimes(times);
  });

  test.each([
    ['one callback and one token', false, 'a', 'receipt'],
    ['a callback for each request', true, 'a', 'needs a'],
    ['another token', false, 'b', 'needs a'],
  ])('a duplicate without a scope, with %s', async (_, isRebuilt, secondToken, answer) => {
    const [name, pay] = [crypto.randomUUID(), vi.fn(() => text('receipt'))];
    const build = () => concurrent(() => pay(), { once: () => 'order 7' });
    const payOnce = build();
    async function callWith(token) {
      const server = orderServer(new McpServer(newInfo()), { name });
      server.registerTool('pay', {}, isRebuilt ? build() : payOnce);
      const [near, far] = InMemoryTransport.createLinkedPair();
      const send = near.send.bind(near);
      near.send = (message) => send(message, { authInfo: { token } });
      await server.connect(far);
      return (await connect(near)).callTool({ name: 'pay' });
    }
    await callWith('a');
    expect((await callWith(secondToken)).content[0].text).toContain(answer);
    expect(pay).toHaveBeenCalledOnce();
  });

  test('a callback that fails after its cancellation leaves an effect to resolve', async () => {
    const [order, held, keys] = [crypto.randomUUID(), gate(), []];
    async function pay() {
      keys.push(currentCall().idempotencyKey);
      if (keys.length === 1) await held.wait().then(() => Promise.reject(new Error('Cut off.')));
      return text('paid');
    }
    const client = await clientOf((server) =>
      server.registerTool('pay', {}, concurrent(pay, { once: () => order })),
    );
    const run = new AbortController();
    const cancelled = client.callTool({ name: 'pay' }, { signal: run.signal }).catch(() => {});
    await held.reached;
    run.abort();
    await cancelled.then(() => tick());
    held.open();
    expect(await client.callTool({ name: 'pay' })).toMatchObject({ isError: true });

    const { id } = (await defaultScheduler.unknownEffects()).find(({ key }) => key === order);
    await defaultScheduler.resolve(id, 'not-done');
    expect(await client.callTool({ name: 'pay' })).toMatchObject(text('paid'));
    expect(keys).toEqual([id, id]);
  });

  function addOrderTools(server, order) {
    const key = () => `orders/${order}`;
    server.registerTool(
      'look',
      {},
      concurrent(() => text('seen'), { reads: key }),
    );
    server.registerTool(
      'save',
      {},
      concurrent(() => text('saved'), { writes: key }),
    );
  }

  test("a write over another connection's change is refused", async () => {
    const order = crypto.randomUUID();
    const register = (server) => addOrderTools(server, order);
    const [mine, theirs] = [await clientOf(register), await clientOf(register)];
    await mine.callTool({ name: 'look' });
    expect(await mine.callTool({ name: 'save' })).toMatchObject(text('saved'));
    await theirs.callTool({ name: 'save' });
    const refused = text(expect.stringContaining('has changed since you read it'));
    expect(await mine.callTool({ name: 'save' })).toMatchObject(refused);
  });

  test.each([true, false])(
    'on HTTP without sessions, a conversation is named: %s',
    async (isNamed) => {
      const [info, order] = [newInfo(), crypto.randomUUID()];
      const conversation = isNamed
        ? (context) => (context.mcpReq ?? context)._meta.chat
        : undefined;
      const transport = await host(() => {
        const server = orderServer(new McpServer(info), { conversation });
        addOrderTools(server, order);
        return server;
      });
      const client = await connect(transport, protocol);
      await client.callTool({ name: 'look', _meta: { chat: 'a' } });
      await client.callTool({ name: 'save', _meta: { chat: 'b' } });
      const { isError = false } = await client.callTool({ name: 'save', _meta: { chat: 'a' } });
      expect(isError).toBe(isNamed);
    },
  );

  test('two tenants take turns at a shared key', async () => {
    const trace = [];
    const buy = async () => (trace.push('+'), await tick(), trace.push('-'), text('bought'));
    const client = await clientOf(
      (server) =>
        server.registerTool('buy', {}, concurrent(buy, { writes: () => shared('stock') })),
      { scope: (context) => (context.mcpReq ?? context)._meta.tenant },
    );
    await Promise.all(
      ['a', 'b'].map((tenant) => client.callTool({ name: 'buy', _meta: { tenant } })),
    );
    expect(trace.join('')).toBe('+-+-');
  });

  test('wrong use is refused', () => {
    const late = new McpServer(newInfo());
    addCounter(late);
    expect(() => orderServer(late)).toThrow('before the first registerTool');
    expect(() => orderServer(orderServer(new McpServer(newInfo())))).toThrow('already');
    expect(() => orderServer(late.server)).toThrow('needs an McpServer');
    expect(() => orderServer(new McpServer(newInfo()), { limt: 1 })).toThrow('options.limt');
  });
});

test('a task of SDK 1.x keeps its turn until it has ended, under the mark of its body', async () => {
  const taskStore = new InMemoryTaskStore();
  const capabilities = { tasks: { requests: { tools: { call: {} } } } };
  const server = orderServer(new McpServer1(newInfo(), { taskStore, capabilities }));
  const createTask = async (extra) => ({
    task: await extra.taskStore.createTask({ pollInterval: 100 }),
  });
  server.experimental.tasks.registerToolTask(
    'build',
    {},
    { createTask: concurrent(createTask, { writes: 'build' }) },
  );
  server.registerTool(
    'free',
    {},
    concurrent(() => text('free')),
  );
  const next = vi.fn(() => text('done'));
  server.registerTool('next', {}, next);
  const [near, far] = InMemoryTransport.createLinkedPair();
  await server.connect(far);
  const client = await connect(near);

  const request = { method: 'tools/call', params: { name: 'build', task: {} } };
  const { task } = await client.request(request, z.looseObject({}));
  expect(await client.callTool({ name: 'free' })).toMatchObject(text('free'));
  const getTask = vi.spyOn(taskStore, 'getTask');
  const waiting = client.callTool({ name: 'next' });
  await vi.waitFor(() => expect(getTask).toHaveBeenCalled(), 10_000);
  expect(next).not.toHaveBeenCalled();
  await taskStore.storeTaskResult(task.taskId, 'completed', text('built'));
  expect(await waiting).toMatchObject(text('done'));
});
