import type { LockRequest, LockTable, Permit } from '../locks/lock-table.ts';
import { outlastsCall } from '../policy/lock-keys.ts';
import { ToolStoreError } from '../types/errors.ts';
import type { Inspection } from '../types/inspection.ts';
import type { Backend, StoredPermit } from './backend.ts';
import { Lease } from './lease.ts';
import { inspectionOf } from './listing.ts';
import { SchedulerLimits } from './scheduler-slot.ts';
import { needsStore, type PermitHost, StorePermit } from './store-permit.ts';
import { Waiters } from './waiters.ts';

export const closedError = (): ToolStoreError =>
  new ToolStoreError('The store has been closed.', { effect: 'none' });

/** One process's side of a store's locks: its lease, and its calls that run or wait. */
export class StoreLockTable implements LockTable, PermitHost {
  readonly address: string;
  readonly waiters = new Waiters();
  readonly schedulerLimits = new SchedulerLimits();
  readonly #backend: Backend;
  readonly #permits = new Set<StorePermit>();
  #lease: Lease | undefined;
  /** Set once the store is closing, with the running calls that it waits for. */
  #draining: { writers: Set<StorePermit>; done: PromiseWithResolvers<void> } | undefined;

  constructor(backend: Backend) {
    this.address = backend.address;
    this.#backend = backend;
  }

  permitFor(request: LockRequest, ancestors: readonly Permit[]): Permit | undefined {
    if (!request.schedulerLimit && !needsStore(request)) return undefined;
    const permit = new StorePermit(this, request, ancestors);
    this.#permits.add(permit);
    return permit;
  }

  async list(): Promise<Inspection> {
    const stored = new Map<string, StoredPermit>();
    let cursor: string | undefined;
    do {
      if (this.#draining?.writers.size === 0) throw closedError();
      const page = await this.#backend.list(cursor);
      for (const permit of page.permits) stored.set(permit.spec.id, permit);
      cursor = page.next;
    } while (cursor !== undefined);

    // The store does not hear of a call that needs only a slot of its own scheduler.
    for (const permit of this.#permits) {
      if (!needsStore(permit.request) && permit.state !== 'abandoned')
        stored.set(permit.id, permit.describe());
    }
    return inspectionOf([...stored.values()]);
  }

  lease(): Lease {
    if (this.#draining) throw closedError();
    if (!this.#lease || this.#lease.ended) this.#lease = new Lease(this.#backend);
    return this.#lease;
  }

  onEnd(permit: StorePermit): void {
    this.#permits.delete(permit);
    const draining = this.#draining;
    if (draining?.writers.delete(permit) && draining.writers.size === 0) draining.done.resolve();
  }

  /**
   * Fails the calls that wait, and all later ones. Resolves when the bodies that hold write keys have
   * ended. A call with a record is among them, since it holds a write key for that record.
   */
  drain(): Promise<void> {
    if (this.#draining) return this.#draining.done.promise;
    const permits = [...this.#permits];
    const writers = new Set(
      permits.filter(
        ({ state, request }) => state !== 'waiting' && request.keys.some(outlastsCall),
      ),
    );
    const done = Promise.withResolvers<void>();
    this.#draining = { writers, done };
    if (writers.size === 0) done.resolve();
    for (const permit of permits) permit.refuse(closedError());
    return done.promise;
  }

  /** Tells the calls that still run that they have lost their keys. */
  endLease(): void {
    this.#draining?.writers.clear();
    this.#draining?.done.resolve();
    this.#lease?.end();
  }
}
