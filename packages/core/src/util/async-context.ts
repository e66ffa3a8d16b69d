import type * as AsyncHooks from 'node:async_hooks';

// Not imported, so that core bundles for any target. A browser has none.
export const asyncHooks: typeof AsyncHooks | undefined =
  globalThis.process?.getBuiltinModule?.('async_hooks');

const RESOURCE_TYPE = 'ParallelTools';

/** Runs a task in an async context that was captured earlier. */
export type InContext = (task: () => void) => void;

export function captureAsyncContext(): InContext {
  const resource = asyncHooks && new asyncHooks.AsyncResource(RESOURCE_TYPE);
  return (task) => (resource ? resource.runInAsyncScope(task) : task());
}

/** Some other runtimes have `AsyncLocalStorage` without `enterWith`. */
const isNode = globalThis.navigator?.userAgent?.startsWith('Node.js/');

/**
 * `storage.run`, at half of its cost on Node, which copies the context once to enter the store and
 * again to leave it. A scope of the task's own also keeps the task's `enterWith` from its siblings.
 */
export function runWith<Store, Arg, Result>(
  storage: AsyncHooks.AsyncLocalStorage<Store>,
  store: Store,
  task: (arg: Arg) => Result,
  arg: Arg,
): Result {
  if (!isNode) return storage.run(store, task, arg);
  return new asyncHooks!.AsyncResource(RESOURCE_TYPE).runInAsyncScope(() => {
    storage.enterWith(store);
    return task(arg);
  });
}
