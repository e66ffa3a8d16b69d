// Admission lets calls start under the keys, limits and rates that hold across runs. A scheduler
// has one: that of its own memory, or that of its store.
import type { WaitReason } from '../outcome/events.ts';
import type { Key } from '../policy/keys.ts';
import type { Verdict } from '../step/step-api.ts';

export interface Admission {
  /**
   * A permit that has not been acquired yet, or `undefined` for a call that needs none. `ancestors`
   * are the permits of the calls that it is nested in, nearest first, and may be another admission's.
   */
  permitFor(request: AdmissionRequest, ancestors: readonly Permit[]): Permit | undefined;
}

/** What one call needs before it may start. Its callbacks never throw, and may come at once. */
export interface AdmissionRequest {
  readonly tool: string;
  readonly keys: readonly Key[];
  /** Two permits of one step never conflict in their policies' keys, unless one is abandoned. */
  readonly step?: object;
  /** At most `calls` run at once under this name. */
  readonly limit: { name: string; calls: number } | undefined;
  /** At most `calls` start under this name in any window of `perMs`. */
  readonly rate: { name: string; calls: number; perMs: number } | undefined;
  /** How long it waits for the keys of an abandoned body, which may never end. */
  readonly patienceMs: number;
  /** Whether its step is aborted, so that it is about to release its permit. */
  readonly aborted: boolean;
  /** `key` is the one of its own keys that it waits for. */
  onWait(reason: WaitReason, key?: Key): void;
  /** The call may start. `after` is the one whose end let it in, if that is known. */
  onGrant(after?: AdmissionRequest): void;
  /** The call will never start. It then releases its permit. */
  onRefuse(verdict: Verdict): void;
  /** The call runs, but others may have been given its keys. */
  onLose(error: Error): void;
}

/**
 * One call's standing with an admission, from its arrival until its body has ended. A promise from
 * `abandon` or `release` says when a store has taken the change, and never rejects.
 */
export interface Permit {
  /** From a store, once granted. */
  readonly fence: number | undefined;
  /** Takes the call's turn. It gets all that it needs at once, or nothing. */
  acquire(): void;
  /** The call has its outcome but its body runs on: frees all but its write keys. */
  abandon(): void | Promise<void>;
  /** Frees everything, or gives up the turn. Called once. */
  release(): void | Promise<void>;
}
