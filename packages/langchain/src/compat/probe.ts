// Some of what this folder relies on shows only in a run, and only when it is too late. On a version
// that our tests have not seen, a tiny run of our own shows it first.
import { AsyncLocalStorageProviderSingleton } from '@langchain/core/singletons';
import { FrameworkChangedError, isAtLeast } from './changed.ts';

interface Probe {
  installed: string;
  /** The newest version on which the tests have shown that it holds. */
  tested: string;
  holds: () => Promise<boolean>;
  /** What is wrong if it does not. */
  problem: string;
}

/** A check that rejects if the probe fails. The probe runs at most once. */
export function checkBy({ installed, tested, holds, problem }: Probe): () => Promise<void> {
  async function check(): Promise<void> {
    if (isAtLeast(tested, installed)) return;
    try {
      // Outside the user's run, whose callbacks, signal and checkpointer it would take.
      if (await AsyncLocalStorageProviderSingleton.getInstance().run(undefined, holds)) return;
    } catch (cause) {
      throw new FrameworkChangedError(problem, { cause });
    }
    throw new FrameworkChangedError(problem);
  }
  let checked: Promise<void> | undefined;
  return () => (checked ??= check());
}
