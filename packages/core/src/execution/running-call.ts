import type { Permit } from '../locks/lock-table.ts';
import { unwrapped } from '../policy/marks.ts';
import type { ToolPolicy } from '../policy/policy.ts';
import type { CallContext, CallFacts, ToolCall } from '../types/call.ts';
import type { DriverOption } from '../types/driver.ts';
import type { RunOptions } from '../types/run-options.ts';
import { asyncHooks, captureAsyncContext } from '../util/async-context.ts';
import { sharedState } from '../util/shared-state.ts';

export type Body = (context: CallContext) => unknown;

/**
 * What code inside a body can reach of its call. A timer or a socket that the body made keeps this
 * alive, so it lets go of its permit and its step once the body has ended.
 */
export interface RunningCall {
  readonly call: ToolCall;
  /** Its position in its step. */
  readonly index: number;
  /** The object that may carry the tool's mark. */
  readonly tool: object | undefined;
  readonly policy: ToolPolicy;
  readonly driver: DriverOption;
  readonly timeoutMs: number | undefined;
  /** Whether it, or a call that it is nested in, holds write keys. */
  readonly writes: boolean;
  /** What its body is told. Interceptors add to this before the body starts. */
  readonly facts: CallFacts;
  isHiddenBody: RunOptions['isHiddenBody'];
  /** The signal that stops its run. */
  readonly stop?: AbortSignal | undefined;
  /** No model gets the results of the steps that are opened in it. */
  readonly isUnseen?: true;
  /** Its step, whose type belongs to a later layer. */
  step: unknown;
  permit: Permit | undefined;
  /** For the request of a batch: the permits of its calls. */
  sharedPermits?: readonly Permit[] | undefined;
  parent: RunningCall | undefined;
  /** Whether the body has really ended, which may be long after its call timed out. */
  ended: boolean;
  controller?: AbortController;
  /** Unsettled work that counts as part of the body, and may outlast its function. */
  pendingWork?: Set<Promise<unknown>>;
  /** Errors of the calls that the body made. One of these says nothing about the body's effect. */
  innerErrors?: WeakSet<object>;
}

const storage =
  asyncHooks &&
  sharedState(
    'running-calls.v3',
    () => new asyncHooks!.AsyncLocalStorage<RunningCall | undefined>(),
  );

const RUNNING_CALL = Symbol.for('parallel-tools.running-call.v3');

type Context = CallContext & { [RUNNING_CALL]: RunningCall };

const stops = sharedState('stops.v1', () => new WeakMap<AbortSignal, AbortSignal | undefined>());

/** Made on first use: a signal costs more than all the rest of a call. */
export function controllerOf(running: RunningCall): AbortController {
  if (running.controller) return running.controller;
  running.controller = new AbortController();
  stops.set(running.controller.signal, running.stop);
  return running.controller;
}

/** For a call's signal, that of its run. The first no longer fires once its call has ended. */
export const stopBehind = (signal: AbortSignal): AbortSignal | undefined => stops.get(signal);

/** Whether the call was aborted, timed out or lost its keys. */
export function wasInterrupted(running: RunningCall): boolean {
  return running.controller?.signal.aborted === true;
}

/** A context's `signal`. It is a field of its own, so that a spread copy has it too. */
const SIGNAL = {
  enumerable: true,
  configurable: true,
  get(this: Context) {
    return controllerOf(this[RUNNING_CALL]).signal;
  },
};

/** Calls a function as part of a running call. */
export function invoke(running: RunningCall, body: Body): Promise<unknown> {
  const fields = { call: running.call, [RUNNING_CALL]: running, ...running.facts };
  const context = Object.defineProperty(fields, 'signal', SIGNAL) as Context;
  // A scope of the body's own keeps an `enterWith` in it from reaching its siblings.
  const inOwnScope = captureAsyncContext();
  try {
    return Promise.resolve(
      inOwnScope(() => (storage ? storage.run(running, body, context) : body(context))),
    );
  } catch (error) {
    return Promise.reject(error);
  }
}

/** The same for the user's code beside a body, such as a `version`. */
export async function invokeUnseen(running: RunningCall, work: () => unknown): Promise<unknown> {
  const controller = controllerOf(running);
  const aside: RunningCall = {
    ...running,
    controller,
    parent: running,
    permit: undefined,
    isUnseen: true,
  };
  try {
    return await invoke(aside, work);
  } finally {
    aside.ended = true;
    aside.step = undefined;
  }
}

/**
 * Runs code that a tool happens to start, but that is no part of it, such as an event's listener.
 * Steps that are opened in there are not nested in the running call, so they wait for its keys.
 */
export function detached<T>(work: () => T): T {
  return storage ? storage.run(undefined, work) : work();
}

/** The call that was given this context, or without one, the call that started this code. */
export function runningCall(context?: unknown): RunningCall | undefined {
  return context ? (context as Context)[RUNNING_CALL] : storage?.getStore();
}

/** The running calls from `nearest` up. Ended ones are unlinked, so that no chain grows forever. */
export function lineage(nearest: RunningCall | undefined): RunningCall[] {
  const running: RunningCall[] = [];
  for (let each = nearest; each; each = each.parent) {
    while (each.parent?.ended) each.parent = each.parent.parent;
    if (!each.ended) running.push(each);
  }
  return running;
}

export function permitsOf({ permit, sharedPermits = [] }: RunningCall): readonly Permit[] {
  return permit ? [permit, ...sharedPermits] : sharedPermits;
}

/** Makes work count as part of a running call's body, and of those that it is nested in. */
export function addPendingWork(nearest: RunningCall | undefined, work: Promise<unknown>): void {
  const sets = lineage(nearest).map((running) => (running.pendingWork ??= new Set()));
  // Settled work is dropped, or a body that ends later would still count as abandoned for a moment.
  const forget = (): void => sets.forEach((set) => set.delete(settled));
  const settled: Promise<void> = work.then(forget, forget);
  for (const set of sets) set.add(settled);
}

export function noteInnerError(outer: RunningCall | undefined, error: unknown): void {
  if (outer && Object(error) === error) (outer.innerErrors ??= new WeakSet()).add(error as object);
}

/** The error of a function that a body called is an inner one, unless that function is the tool. */
export function noteErrorOf(called: object, error: unknown): void {
  const running = runningCall();
  if (!isToolItself(running, called)) noteInnerError(running, error);
}

export function isToolItself(running: RunningCall | undefined, called: object): boolean {
  const tool: { execute?: object } | undefined = running?.tool;
  return [tool, tool?.execute].some((each) => each && unwrapped(each) === called);
}
