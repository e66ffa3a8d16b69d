import type { InspectedWaitingCall } from '../../types/inspection.ts';
import type { Need } from '../deadlock.ts';
import type { LockRequest, Permit } from '../lock-table.ts';
import { type WaitQueue, Waker } from './wait-queue.ts';

/** What a permit asks of its table. A parent's table may differ from that of its nested calls. */
export interface PermitOwner {
  acquire(permit: MemoryPermit): void;
  examine(permit: MemoryPermit, after: LockRequest | undefined): void;
  leave(permit: MemoryPermit, state: 'abandoned' | 'ended'): void;
  needsOf(waiter: MemoryPermit): Need<MemoryPermit>[];
  /** The call has got its first descendant that has not started yet. */
  noteParent(parent: MemoryPermit): void;
  /** That descendant has to wait. */
  onParentBlocked(parent: MemoryPermit): void;
}

/** Why a permit cannot start, and the queues that wake it when that may have changed. */
export interface Wait {
  reason: InspectedWaitingCall['reason'];
  queues: WaitQueue[];
  /** The one of its own keys that it waits for. */
  key?: LockRequest['keys'][number];
}

/** A mark in place of `instanceof`, since an ancestor may come from another copy of this package. */
const MARK = Symbol.for('parallel-tools.memory-permit.v1');

/** One call in a memory lock table. Only its table changes it. */
export class MemoryPermit implements Permit {
  readonly [MARK] = true;
  readonly fence = undefined;
  readonly table: PermitOwner;
  readonly request: LockRequest;
  /** The permits of the calls that it is nested in, nearest first. */
  ancestors: readonly MemoryPermit[];
  readonly waker: Waker = new Waker((after) => this.table.examine(this, after));

  /** `abandoned`: its call has its outcome, but its body runs on. */
  state: 'waiting' | 'running' | 'abandoned' | 'ended' = 'waiting';
  /** When it began to wait or to run, in epoch milliseconds. */
  since: number = Date.now();
  /** Absent unless it has had to wait. */
  waitReason: Wait['reason'] | undefined;
  /** Its descendants that have not started. We assume that it cannot end before they have. */
  waitingBelow: Set<MemoryPermit> | undefined;

  constructor(table: PermitOwner, request: LockRequest, ancestors: readonly Permit[]) {
    this.table = table;
    this.request = request;
    this.ancestors = ancestors.filter((permit): permit is MemoryPermit => MARK in permit);
  }

  get id(): string {
    return String(this.arrival);
  }

  /** Its turn: a lower number came earlier. */
  get arrival(): number {
    return this.waker.arrival;
  }

  get isNested(): boolean {
    return this.ancestors.length > 0;
  }

  get isBlockedParent(): boolean {
    return !!this.waitingBelow?.size;
  }

  acquire(): void {
    this.table.acquire(this);
  }

  abandon(): void {
    this.table.leave(this, 'abandoned');
  }

  release(): void {
    this.table.leave(this, 'ended');
    // Or a call that starts its own successor would keep all that came before it.
    this.ancestors = [];
  }
}
