// The hooks of other middleware run between the model and the tools, where we have no node of our own.
import { AIMessage, HumanMessage, type BaseMessage } from '@langchain/core/messages';
import type { AgentMiddleware } from 'langchain';
import { GraphTask } from '../compat/graph-task.ts';
import type { Write } from '../compat/task-config.ts';
import { isPlainObject } from '../plain-object.ts';
import { withModelOrder } from '../reply/call-order.ts';
import { lastTurn, lineageOf } from '../reply/history.ts';
import { mark, marksOf } from '../reply/marks.ts';
import { withChanges } from '../state/call-state.ts';
import { carriedWrites, valuesOf } from '../state/carried-values.ts';
import type { AgentHooks } from './hooks.ts';

type State = { messages: BaseMessage[] };
type Hook = (state: State, runtime: unknown) => Promise<Partial<State> | undefined>;

export function withWrappedHooks(middleware: AgentMiddleware, hooks: AgentHooks): AgentMiddleware {
  // A copy of an instance would lack its methods.
  if (!isPlainObject(middleware)) return middleware;
  const { beforeModel, wrapModelCall, afterModel } = middleware;
  return {
    ...middleware,
    beforeModel: wrapped(beforeModel, (hook) => afterOurStep(hook, hooks)),
    afterModel: wrapped(afterModel, keepingModelOrder),
    wrapModelCall:
      wrapModelCall &&
      ((request, handler) => {
        const state = withChanges(request.state, valuesOf(carriedTo(request.state)));
        return wrapModelCall.call(middleware, { ...request, state }, handler);
      }),
  };
}

/** A hook is a function, or an object that also says where it may jump to. */
function wrapped(given: any, wrap: (hook: Hook) => Hook): any {
  if (typeof given === 'function') return wrap(given);
  return given && { ...given, hook: wrap(given.hook) };
}

const carriedTo = ({ messages }: State): Write[] =>
  carriedWrites(GraphTask.current()!, lastTurn(messages)?.results ?? []);

/** The hook may change the state or end the run, so what the last step has left to do comes first. */
function afterOurStep(hook: Hook, hooks: AgentHooks): Hook {
  return async (state, runtime) => {
    const error = await hooks.finishStep(state.messages);
    if (error) throw error;
    const carried = carriedTo(state);
    const update = await hook(withChanges(state, valuesOf(carried)), runtime);
    keepOrigin(state.messages, update?.messages);
    // With an update, the hook's node writes all of its keys again, and a key takes one value a step.
    if (update) return { ...Object.fromEntries(carried), ...update };
    GraphTask.current()!.send(carried);
    return undefined;
  };
}

/** A summary may leave no reply behind, and the thread must stay the same conversation. */
function keepOrigin(before: readonly BaseMessage[], update: unknown): void {
  const { origin } = lineageOf(before);
  const first = [update].flat().find((message) => HumanMessage.isInstance(message));
  if (origin && first && !before.includes(first)) mark(first, { origin });
}

/** A reply that the hook rebuilds keeps its marks, and an approval's harmful move of calls is undone. */
function keepingModelOrder(hook: Hook): Hook {
  return async (state, runtime) => {
    const reply = lastTurn(state.messages)?.message;
    const update = await hook(state, runtime);
    if (!reply || !marksOf(reply).calls || !Array.isArray(update?.messages)) return update;
    const messages = update.messages.map((message) => {
      if (!AIMessage.isInstance(message) || message.id !== reply.id) return message;
      if (!marksOf(message).calls) mark(message, marksOf(reply));
      return withModelOrder(message);
    });
    return { ...update, messages };
  };
}
