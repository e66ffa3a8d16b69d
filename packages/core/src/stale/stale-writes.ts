// Refuses a write whose key has changed since its conversation saw it. All of this happens while the
// call holds its keys, so no call of ours can write between the check and the body.
import type { Attempt, Result } from '../execution/attempt.ts';
import type { InterceptedCall, Interception, Interceptor } from '../execution/interceptor.ts';
import { invokeUnseen, lineage, wasInterrupted } from '../execution/running-call.ts';
import { staleWrite } from '../types/messages.ts';
import type { Outcome } from '../types/outcome.ts';
import type { SeenTable } from '../types/seen-table.ts';
import type { Conversation, Knowledge, PendingRead } from './conversation.ts';
import { afterOwnWrite, hasChanged, type KeyState, type Sighting, writesIn } from './sighting.ts';
import { changeIdsOf, type TrackedKey, trackedKeys } from './tracked-key.ts';
import { NO_VERSIONS, versionedKeys, type Versions, versionsIn } from './versions.ts';

interface Step {
  readonly conversation: Conversation | undefined;
  readonly options: { readonly context?: unknown };
  readonly settings: { readonly seen: SeenTable; readonly store?: object | undefined };
}

export const staleWrites: Interceptor<Step> = (call, job) => {
  if (job.kind === 'denial' || job.options.withoutOnce) return undefined;
  const { conversation, settings } = call.step;
  const { reads, writes, scope } = call.resolved.footprint;
  if (reads.length + writes.length === 0) return undefined;

  if (conversation && job.options.ranAs) return adoptReads(job.options.ranAs, call, conversation);
  if (conversation) {
    const isResumed = job.options.pause !== undefined;
    const keys = { reads: trackedKeys(reads, scope), writes: trackedKeys(writes, scope) };
    if (keys.reads.length + keys.writes.length === 0) return undefined;
    const access = { call, conversation, isResumed, ...keys };
    return { around: (next, attempt) => new Access(access, attempt).run(next) };
  }

  // Nothing is checked outside a conversation, but others must learn of the write.
  if (writes.length === 0) return undefined;
  const changes = (): string[] => changeIdsOf(trackedKeys(writes, scope));
  if (settings.store) return { changes: changes() };
  return {
    around(next) {
      void settings.seen.noteWrite(changes(), '');
      return next();
    },
  };
};

/** What each call has read, by the id of the key. */
const readsOfCalls = new WeakMap<object, [string, PendingRead][]>();

function adoptReads(
  early: object,
  call: InterceptedCall<Step>,
  conversation: Conversation,
): Interception {
  return {
    async around(next) {
      const result = await next();
      for (const [id, { sighting, reachedModel }] of readsOfCalls.get(early) ?? []) {
        conversation.addRead(id, {
          sighting,
          reachedModel: () => reachedModel() && hasRun(call.outcome),
        });
      }
      return result;
    },
  };
}

interface AccessOptions {
  readonly call: InterceptedCall<Step>;
  readonly conversation: Conversation;
  readonly reads: readonly TrackedKey[];
  readonly writes: readonly TrackedKey[];
  readonly isResumed: boolean;
}

/** One call's reads and writes, in a conversation. */
class Access {
  readonly #options: AccessOptions;
  readonly #attempt: Attempt;
  /** What the conversation knows of the call's write keys, by id. */
  #known = new Map<string, Knowledge>();
  /** The write keys that it has seen or is about to, and their state before the body. */
  #overwritten: TrackedKey[] = [];
  #before = new Map<string, KeyState>();

  constructor(options: AccessOptions, attempt: Attempt) {
    this.#options = options;
    this.#attempt = attempt;
  }

  async run(next: () => Promise<Result | undefined>): Promise<Result | undefined> {
    const { call, conversation, writes } = this.#options;
    try {
      // A call that ends meanwhile need not hold its keys for a `version` that may never answer.
      await Promise.race([this.#look(), call.settled()]);
      if (call.outcome) return undefined;
      const stale = this.#staleKeys();
      if (stale.length > 0) {
        const message = staleWrite(stale.map(({ label }) => label));
        return { status: 'skipped', message, stale: stale.map(({ text }) => text) };
      }
      if (writes.length > 0)
        await conversation.table.noteWrite(changeIdsOf(writes), conversation.id);
    } catch (error) {
      return { status: 'failed', error };
    }

    this.#noteReads();
    this.#tellBodyWhatWasSeen();
    const result = await next();
    // Failing here leaves the older sighting, which can only cause a refusal.
    if (result) await this.#learnFromWrite(succeeded(result)).catch(() => {});
    return result;
  }

  async #look(): Promise<void> {
    const { call, conversation, reads, writes } = this.#options;
    this.#known = await conversation.recall(writes.map(({ id }) => id));
    const readIds = new Set(reads.map(({ id }) => id));
    this.#overwritten = writes.filter(
      ({ id }) =>
        call.resolved.ifUnchanged ||
        this.#known.has(id) ||
        readIds.has(id) ||
        conversation.pendingReads(id).length > 0,
    );
    const versions = await this.#askVersions({ mayThrow: writes.length > 0 });
    this.#before = await this.#statesOf([...reads, ...this.#overwritten], versions);
  }

  #staleKeys(): TrackedKey[] {
    const { call, conversation } = this.#options;
    return this.#overwritten.filter((key) => {
      const seen = this.#basisOf(key);
      const isChecked = seen && (call.resolved.ifUnchanged ?? (seen.isChecked && !key.isOnlyLock));
      return isChecked && hasChanged(seen, this.#before.get(key.id)!, conversation.id);
    });
  }

  /** What the model had seen of a key when it asked for this call. */
  #basisOf({ id }: TrackedKey): Sighting | undefined {
    const { seen, beforePause = seen } = this.#known.get(id) ?? {};
    return this.#options.isResumed ? beforePause : seen;
  }

  #noteReads(): void {
    const { call, conversation, reads, writes } = this.#options;
    const { policy, ifUnchanged } = call.resolved;
    // What becomes of a call above a sub-agent does not change what that sub-agent's model gets.
    const callers = lineage(this.#attempt.running).filter(
      ({ step }) => (step as Step).conversation?.id === conversation.id,
    );
    const noted: [string, PendingRead][] = [];
    readsOfCalls.set(call, noted);
    const note = (key: TrackedKey, isChecked: boolean, countsIfThrown: boolean): void => {
      const state = this.#before.get(key.id)!;
      const read: PendingRead = {
        sighting: { writes: writesIn(state), version: state.version, isChecked },
        reachedModel: () =>
          !callers.some((caller) => caller.isUnseen || wasInterrupted(caller)) &&
          (succeeded(call.outcome) || (countsIfThrown && hasRun(call.outcome))),
      };
      conversation.addRead(key.id, read);
      noted.push([key.id, read]);
    };

    // A model knows what it wrote, so the key is checked from now on, even if it was never read.
    for (const key of ifUnchanged ? writes : [])
      if (!this.#known.has(key.id)) note(key, false, false);
    for (const key of reads) {
      // A failed read of something that exists has shown the model nothing.
      const isMissing = !policy.version || this.#before.get(key.id)!.version === null;
      note(key, typeof policy.reads === 'function' && !key.isOnlyLock, isMissing);
    }
  }

  #tellBodyWhatWasSeen(): void {
    const { reads, writes } = this.#options;
    const seen = writes.flatMap((key) => {
      const version = this.#basisOf(key)?.version;
      return version === undefined ? [] : [[key.text, version ?? undefined] as const];
    });
    if (seen.length === 0) return;
    const { facts } = this.#attempt.running;
    const hasOneKey = versionedKeys([...reads, ...writes]).length === 1;
    facts.seenVersion = hasOneKey ? seen[0]![1] : Object.fromEntries(seen);
  }

  /** Without a `version` there is nothing to learn: the logs tell its own writes from others'. */
  async #learnFromWrite(hasSucceeded: boolean): Promise<void> {
    const { call, conversation } = this.#options;
    if (!call.resolved.policy.version || this.#overwritten.length === 0) return;
    const versions = await this.#askVersions({ mayThrow: false });
    for (const [id, after] of await this.#statesOf(this.#overwritten, versions)) {
      const write = { before: this.#before.get(id)!, after, succeeded: hasSucceeded };
      const update = (seen: Sighting): Sighting => afterOwnWrite(seen, write, conversation.id);
      for (const read of conversation.pendingReads(id)) read.sighting = update(read.sighting);
      const { seen, beforePause } = this.#known.get(id) ?? {};
      if (!seen) continue;
      this.#known.set(id, { seen: update(seen), beforePause: beforePause && update(beforePause) });
    }
    await conversation.remember(this.#known);
  }

  async #statesOf(keys: readonly TrackedKey[], versions: Versions): Promise<Map<string, KeyState>> {
    const logs = await this.#options.conversation.watch(keys);
    return new Map(keys.map(({ id }) => [id, { logs: logs.get(id)!, version: versions.get(id) }]));
  }

  async #askVersions({ mayThrow }: { mayThrow: boolean }): Promise<Versions> {
    const { call, reads, writes } = this.#options;
    const { version } = call.resolved.policy;
    if (!version) return NO_VERSIONS;
    // It is the user's code, and may hang as a body may.
    this.#attempt.startTimer();
    let given: unknown;
    try {
      given = await invokeUnseen(this.#attempt.running, () =>
        version(call.call.args, call.step.options.context),
      );
    } catch (error) {
      if (mayThrow) throw error;
      return NO_VERSIONS;
    }
    return versionsIn(given, [...reads, ...writes], call.call);
  }
}

type Ending = Result | Outcome | undefined;

const succeeded = (result: Ending): boolean => result?.status === 'ok' && !result.reportsFailure;

const hasRun = (result: Ending): boolean =>
  result?.status === 'ok' || result?.status === 'failed' || result?.status === 'invalid';
