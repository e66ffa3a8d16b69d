import { currentCall, type ToolCall, ToolValidationError } from '@parallel-tools/core';
import { joinSignals, parseArgsSync } from '@parallel-tools/core/adapter';
import type { Handler, RequestContext, ServerInternals } from './compat/server-internals.ts';
import { errorInReply, type OrderedServer, runInOrder } from './ordered-call.ts';
import type { CallParams, Reply } from './reply.ts';
import { taskIn, untilTaskEnds } from './task.ts';

/** The calls whose callback has been entered, each with what that threw. */
const entered = new WeakMap<ToolCall, { thrown?: unknown }>();
/** The id of each transport that has none of its own. */
const connections = new WeakMap<object, string>();

/** Leads each `tools/call` of an `McpServer` through its scheduler. */
export function orderCalls(internals: ServerInternals, server: OrderedServer): void {
  internals.wrapCallbacks(watchCallback);
  internals.wrapCallHandler((handler) => async (request, context) => {
    const { params = {} } = request;
    const { name, arguments: rawArgs = {} } = params;
    const isKnown = typeof name === 'string' && Object.hasOwn(internals.tools, name);
    // The SDK refuses an unknown tool, unless the server has set a handler of its own.
    const { handler: callback, inputSchema, annotations } = isKnown ? internals.tools[name]! : {};
    // The body of a tool that makes tasks is its `createTask`, which may be marked too.
    const tool = callback?.createTask ? { ...callback, execute: callback.createTask } : callback;
    const { args } = parseArgsSync(inputSchema, rawArgs);
    const id = String(context.mcpReq?.id ?? context.requestId);
    const call = { id, name: String(name), args };
    // Over HTTP the request's signal fires after any reply, which must not stop work left running.
    const { signal, release } = joinSignals([context.mcpReq?.signal ?? context.signal]);
    const errorIn = (reply: Reply) => errorOfCall(call, reply);

    // A client gets its task at once, while the call runs on until that has ended.
    const withTask = Promise.withResolvers<Reply>();
    const fallback = server.config.hintPolicy(annotations);
    const connection = connectionOf(internals.transport(), context);
    const token = (context.http ?? context).authInfo?.token;
    const incoming = {
      call,
      params,
      tool,
      fallback,
      context,
      token,
      connection,
      signal,
      errorIn,
    };
    const ended = runInOrder(server, incoming, async () => {
      const reply = await replyOf(handler, request, context);
      const task = taskIn(reply);
      const getTask = internals.handlerOf('tasks/get');
      if (task && getTask) {
        withTask.resolve(reply);
        await untilTaskEnds(task, params, (question) => replyOf(getTask, question, context));
      }
      return reply;
    });
    const reply = await Promise.race([withTask.promise, ended]).finally(release);
    if ('error' in reply) throw reply.error;
    return reply.result;
  });
}

/** An HTTP request without a session has no connection that outlasts it. */
function connectionOf(transport: object | undefined, context: RequestContext): string | undefined {
  if (context.sessionId !== undefined) return context.sessionId;
  if (!transport || context.requestInfo || context.http?.req) return undefined;
  if (!connections.has(transport)) connections.set(transport, crypto.randomUUID());
  return connections.get(transport);
}

/** The SDK turns what a callback throws into text, so only here can its kind be seen. */
async function watchCallback(callback: () => Promise<unknown>): Promise<unknown> {
  const attempt: { thrown?: unknown } = {};
  const call = currentCall()?.call;
  if (call) entered.set(call, attempt);
  try {
    return await callback();
  } catch (error) {
    attempt.thrown = error;
    throw error;
  }
}

/** Once a callback has run, the SDK has accepted the arguments, whatever the reply's words say. */
function errorOfCall(call: ToolCall, reply: Reply): Error | undefined {
  if (!entered.has(call)) return errorInReply(reply, call.name);
  const { thrown } = entered.get(call)!;
  const didNothing = thrown instanceof ToolValidationError || Object(thrown).effect === 'none';
  return didNothing ? (thrown as Error) : errorInReply(reply);
}

async function replyOf(
  handler: Handler,
  request: { params?: CallParams },
  context: RequestContext,
): Promise<Reply> {
  try {
    return { result: await handler(request, context) };
  } catch (error) {
    return { error };
  }
}
