import type { LockRequest, Permit } from '../locks/lock-table.ts';
import { outlastsCall } from '../policy/lock-keys.ts';
import { behindAbandoned } from '../types/messages.ts';
import { MAX_TIMER_MS } from '../util/checks.ts';
import type { AcquireResult, PermitSpec, StoredPermit } from './backend.ts';
import { DeadlockWatch } from './deadlock-watch.ts';
import { inheritedFence } from './fence.ts';
import { type Lease, leaseLost, type LeaseMember, randomId } from './lease.ts';
import { specOf } from './permit-spec.ts';
import { keyQueues } from './queues.ts';
import { type SchedulerLimits, SchedulerSlot } from './scheduler-slot.ts';
import { type Deadlock, deadlockOf, waiterToFollow } from './snapshot.ts';
import { ToolSlot } from './tool-slot.ts';
import type { Waiters } from './waiters.ts';

/** What the permits of one store share. */
export interface PermitHost {
  readonly address: string;
  readonly waiters: Waiters;
  readonly schedulerLimits: SchedulerLimits;
  /** Throws once the store is closing. */
  lease(): Lease;
  onEnd(permit: StorePermit): void;
}

/** Known by a mark, since an ancestor may come from another copy of this package. */
const MARK = Symbol.for('parallel-tools.store-permit.v1');
const isStorePermit = (permit: Permit): permit is StorePermit => MARK in permit;

const ID_PREFIX = `${randomId()}.`;
let permitCount = 0;

export const needsStore = ({ keys, limit, rate }: LockRequest): boolean =>
  keys.length > 0 || limit !== undefined || rate !== undefined;

/**
 * One call's permit from a store. Each time that it is woken, it takes its scheduler's slot and asks
 * the store for all the rest, until it is granted or refused.
 */
export class StorePermit implements Permit, LeaseMember {
  readonly [MARK] = true;
  readonly id = ID_PREFIX + (permitCount++).toString(36);
  readonly host: PermitHost;
  readonly request: LockRequest;
  readonly schedulerSlot: SchedulerSlot | undefined;
  readonly toolSlot: ToolSlot | undefined;
  state: LeaseMember['state'] = 'waiting';
  fence: number | undefined;
  waitingDescendants = 0;

  #allAncestors: readonly Permit[];
  #ancestors: readonly StorePermit[];
  readonly #spec: PermitSpec;
  /** Set while the store may know of it. */
  #lease: Lease | undefined;
  #isExamining = false;
  #isWoken = false;
  /**
   * It has passed the waiters at its keys, and stays ahead of them. Going back would take it out of
   * the line for a slot or a rate, which wakes the next, and two such calls would never rest.
   */
  #hasPassedWaiters = false;
  #since = Date.now();
  #deadlockWatch: DeadlockWatch | undefined;
  #rateTimer: NodeJS.Timeout | undefined;
  #abandonedWaitTimer: NodeJS.Timeout | undefined;

  constructor(host: PermitHost, request: LockRequest, ancestors: readonly Permit[]) {
    const { limit, schedulerLimit } = request;
    this.host = host;
    this.request = request;
    this.schedulerSlot =
      schedulerLimit && new SchedulerSlot(host.schedulerLimits, schedulerLimit.name, this);
    this.toolSlot = limit && new ToolSlot(limit, this.id, () => void this.#letGo());
    this.#allAncestors = ancestors;
    this.#ancestors = ancestors.filter(isStorePermit);
    this.#spec = specOf(this.id, request, this.#ancestors);
  }

  acquire(): void {
    for (const ancestor of this.#ancestors) ancestor.waitingDescendants++;
    this.wake();
  }

  abandon(): Promise<void> | undefined {
    return this.#enter('abandoned');
  }

  release(): Promise<void> | undefined {
    const released = this.#enter('ended');
    this.host.onEnd(this);
    // Or a call that starts its own successor would keep all that came before it.
    this.#allAncestors = this.#ancestors = [];
    return released;
  }

  /** What a listing shows of a call that needs only its scheduler's slot. */
  describe(): StoredPermit {
    const since = this.#since * 1000;
    const grant = this.state === 'waiting' ? undefined : { fence: since };
    return {
      spec: { ...this.#spec, stalled: true },
      lease: '',
      arrival: since,
      grant,
      entries: [],
    };
  }

  wake(): void {
    this.#isWoken = true;
    if (!this.#isExamining) void this.#examine();
  }

  refuse(error: unknown): void {
    if (this.#isWaiting() && needsStore(this.request)) this.#fail(error);
  }

  lose(): void {
    if (this.state === 'running') return this.request.onLose(leaseLost(this.request.tool));
    this.wake();
  }

  #isWaiting(): boolean {
    return this.state === 'waiting' && !this.request.aborted;
  }

  #fail(error: unknown): void {
    this.request.onRefuse({ status: 'failed', error });
  }

  async #examine(): Promise<void> {
    this.#isExamining = true;
    try {
      while (this.#isWoken && this.#isWaiting()) {
        this.#isWoken = false;
        const spec = this.#prepare();
        if (spec) this.#onAnswer(spec, await this.#ask(spec));
      }
    } catch (error) {
      this.refuse(error);
    }
    this.#isExamining = false;
    // A call that needs no store goes on without it.
    if (this.#isWoken && this.#isWaiting()) this.wake();
  }

  /** Takes what this process has to give. Gives what to ask of the store, if anything. */
  #prepare(): PermitSpec | undefined {
    const { schedulerSlot, toolSlot, request } = this;
    schedulerSlot?.ask(
      this.#allAncestors.flatMap((one) =>
        isStorePermit(one) ? (one.schedulerSlot?.permit ?? []) : one,
      ),
    );
    if (!this.#isWaiting()) return undefined;

    if (!schedulerSlot || schedulerSlot.isHeld) {
      if (!needsStore(request)) {
        this.#start(undefined);
        return undefined;
      }
      const lenders = this.#ancestorsHere().flatMap((ancestor) => ancestor.toolSlot ?? []);
      return { ...this.#spec, pools: toolSlot?.ask(lenders) ?? [] };
    }

    if (this.#lease && schedulerSlot.awaitOthersAnswer()) return undefined;
    const isNested = this.#ancestors.length > 0;
    const stalledBy = isNested ? schedulerSlot.blockedHolders(this.#spec.ancestors) : undefined;
    if (!needsStore(request)) {
      this.host.waiters.add(this, isNested);
      request.onWait('limit');
      // The store hears of it only when it may be part of a cycle that passes through there.
      if (!stalledBy && !this.#lease) return undefined;
    }
    return this.#isWaiting() ? { ...this.#spec, stalled: true, stalledBy } : undefined;
  }

  async #ask(spec: PermitSpec): Promise<AcquireResult> {
    const lease = (this.#lease = this.host.lease());
    if (this.#hasPassedWaiters) return lease.acquire(this, spec, {});
    const answer = await lease.acquire(this, spec);
    const isBehindWaiter = answer.result === 'key' && answer.blocker.state === 'waiting';
    if (!isBehindWaiter || this.#ancestors.length === 0) return answer;

    const follows = await waiterToFollow(lease, spec, answer.blocker.id);
    if (follows === answer.blocker.id || !this.#isWaiting()) return answer;
    const second = await lease.acquire(this, spec, { follows });
    this.#hasPassedWaiters = second.result === 'limit' || second.result === 'rate';
    return second.result === 'key' ? { ...second, key: second.key ?? answer.key } : second;
  }

  #onAnswer(spec: PermitSpec, answer: AcquireResult): void {
    if (!this.#isWaiting()) return;
    this.toolSlot?.settle(answer.result === 'granted' ? answer.pool : undefined);
    if (answer.result === 'granted') return this.#start(answer.fence);
    if (answer.result === 'lost') return this.wake();

    // A stalled call had no slot to give back. If one has come since, it is about to ask again.
    if (!spec.stalled) this.schedulerSlot?.release();
    this.#setTimers(answer);
    const isNested = this.#ancestors.length > 0;
    const isFollowing = answer.result === 'key' && answer.blocker.state === 'waiting';
    this.host.waiters.add(this, isNested && (isFollowing || spec.stalled === true));
    if (isNested) this.#watchForDeadlock();

    if (answer.result === 'key') this.request.onWait('key', this.request.keys[answer.key!]);
    else this.request.onWait(answer.result === 'rate' ? 'rate' : 'limit');
  }

  #watchForDeadlock(): void {
    const find = (): Promise<Deadlock | undefined> =>
      deadlockOf(this.#lease!, this.#spec, () => this.#isWaiting()).catch((error) => {
        this.refuse(error);
        return undefined;
      });
    this.#deadlockWatch ??= new DeadlockWatch(find, (error) => this.#fail(error));
    void this.#deadlockWatch.look();
  }

  #setTimers(answer: AcquireResult | undefined): void {
    clearTimeout(this.#rateTimer);
    if (answer?.result === 'rate' && answer.waitMs !== undefined) {
      const waitMs = Math.min(Math.ceil(answer.waitMs), MAX_TIMER_MS);
      this.#rateTimer = setTimeout(() => this.wake(), waitMs);
    }

    if (answer?.result === 'key' && answer.blocker.state === 'abandoned') {
      const { keys, abandonedWaitMs } = this.request;
      const message = behindAbandoned(
        answer.blocker.tool!,
        keys[answer.key!]!.text,
        abandonedWaitMs,
      );
      const giveUp = (): void => this.request.onRefuse({ status: 'skipped', message });
      this.#abandonedWaitTimer ??= setTimeout(giveUp, abandonedWaitMs);
    } else {
      clearTimeout(this.#abandonedWaitTimer);
      this.#abandonedWaitTimer = undefined;
    }
  }

  #start(fence: number | undefined): void {
    const { request, id } = this;
    const { rate } = this.#spec;
    this.#stopWaiting();
    this.state = 'running';
    this.#since = Date.now();
    if (fence === undefined) {
      void this.#lease?.release(id);
      this.#lease = undefined;
    } else if (request.keys.length > 0) {
      this.fence = inheritedFence(request.keys, this.#ancestorsHere()) ?? fence;
    }
    this.schedulerSlot?.wakeUndecided();
    request.onGrant();
    // Counted again after the body's first lines, which is when its request has really gone out.
    if (rate) this.#lease!.send((backend) => backend.recordStart(id, rate)).catch(() => {});
  }

  #stopWaiting(): void {
    for (const ancestor of this.#ancestors) ancestor.waitingDescendants--;
    this.host.waiters.delete(this);
    this.#deadlockWatch?.stop();
    this.#setTimers(undefined);
  }

  #enter(state: 'abandoned' | 'ended'): Promise<void> | undefined {
    if (this.state === 'waiting') this.#stopWaiting();
    this.state = state;
    const released = this.#letGo();
    this.schedulerSlot?.release();
    return released;
  }

  /** Frees all but a slot that is on loan, and the write keys of a body that runs on. */
  #letGo(): Promise<void> | undefined {
    const slot = this.toolSlot?.vacate() ?? [];
    const writes = this.state === 'abandoned' ? this.request.keys.filter(outlastsCall) : [];
    if (writes.length === 0) return this.#lease?.release(this.id, slot);
    const { joins, keys } = keyQueues(writes);
    const alerts = keys.flatMap(({ avoids }) => avoids);
    return this.#lease?.release(this.id, [...slot, ...joins], alerts);
  }

  #ancestorsHere(): StorePermit[] {
    return this.#ancestors.filter(
      ({ host, state }) => host.address === this.host.address && state !== 'ended',
    );
  }
}
