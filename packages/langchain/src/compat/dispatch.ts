import { getConfig, getCurrentTaskInput } from '@langchain/langgraph';
import { FrameworkChangedError } from './changed.ts';

/** How `createAgent` is running the calls of the current step. */
export interface Dispatch {
  /** One object for all tasks of the step, which fires when the run is aborted or one task fails. */
  signal: AbortSignal;
  /** True under `v1`. Under `v2`, each call is a graph task of its own. */
  sharesTask: boolean;
  taskId: string | undefined;
  /** The checkpoint that the step started from. */
  checkpointId: string | undefined;
  /** Whether a task waits for a callback before it starts, so that a later one may overtake it. */
  awaitsCallbacks: boolean;
  maxConcurrency: number | undefined;
}

export function currentDispatch(): Dispatch {
  const { signal, callbacks = [], maxConcurrency, executionInfo } = getConfig() ?? {};
  if (!signal) {
    throw new Error(
      'parallelToolsMiddleware works only inside createAgent, and needs AsyncLocalStorage.',
    );
  }
  const handlers = Array.isArray(callbacks) ? callbacks : callbacks.handlers;
  return {
    signal,
    sharesTask: !isSingleCall(getCurrentTaskInput()),
    taskId: executionInfo?.taskId,
    checkpointId: executionInfo?.checkpointId,
    awaitsCallbacks: handlers.some((each) => 'awaitHandlers' in each && each.awaitHandlers),
    maxConcurrency,
  };
}

/** Checks a later call of a step against its first. */
export function checkSameStep(first: Dispatch, later: Dispatch): void {
  if (later.sharesTask && later.taskId !== first.taskId) {
    throw new FrameworkChangedError('calls that seem to share a task are in different ones');
  }
  if (later.checkpointId !== first.checkpointId) {
    throw new FrameworkChangedError('calls of different steps share a signal');
  }
}

/** Checks a call that has a new signal against an unfinished step of its own message. */
export function checkOtherStep(unfinished: Dispatch, call: Dispatch): void {
  const isSibling =
    call.checkpointId === unfinished.checkpointId && call.taskId !== unfinished.taskId;
  if (isSibling && !unfinished.signal.aborted) {
    throw new FrameworkChangedError('the calls of one step do not share a signal');
  }
}

/** Whether this input of a tools node is one call that was sent to it, and not the whole state. */
export const isSingleCall = (input: unknown): boolean => 'lg_tool_call' in Object(input);

/** The graph node of a middleware's `beforeModel` hook. */
export const beforeModelNode = (middleware: string): string => `${middleware}.before_model`;

/** Call it inside that hook. LangGraph ignores a jump to a node that it does not have. */
export function checkBeforeModelNode(middleware: string): void {
  if (getConfig().metadata?.langgraph_node !== beforeModelNode(middleware)) {
    throw new FrameworkChangedError("a hook's node has an unknown name");
  }
}
