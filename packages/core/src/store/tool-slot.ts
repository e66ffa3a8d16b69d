import type { PermitSpec } from './backend.ts';
import { digest, QUEUE } from './queues.ts';

/**
 * One call's slot under its tool's limit. To the store, a slot that a parent can lend is one more
 * pool, of size one. A lender keeps its slot past its own end, until its borrower is done.
 */
export class ToolSlot {
  /** The queue of the pool that it came from, while it is held. */
  queue: string | undefined;
  lender: ToolSlot | undefined;
  readonly pool: { queue: string; size: number };
  readonly loanQueue: string;
  /** The descendants that have borrowed this slot, or whose request for it is under way. */
  readonly borrowers = new Set<ToolSlot>();
  isInUse = true;
  readonly ownerId: string;
  /** Called when its last borrower is done, if its own call has ended before. */
  readonly onFree: () => void;
  /** The loans that it has asked for, and whose slot each would keep taken. */
  #asked = new Map<string, ToolSlot>();

  constructor(limit: { name: string; calls: number }, ownerId: string, onFree: () => void) {
    this.pool = { queue: QUEUE.pool + digest(limit.name), size: limit.calls };
    this.loanQueue = QUEUE.pool + ownerId;
    this.ownerId = ownerId;
    this.onFree = onFree;
  }

  /** The pools to try. It borrows where it can, which leaves a free slot to other runs. */
  ask(ancestors: readonly ToolSlot[]): PermitSpec['pools'] {
    const lenders = ancestors.filter(
      ({ pool, queue, isInUse }) => pool.queue === this.pool.queue && queue && isInUse,
    );
    for (const lender of lenders) lender.borrowers.add(this);
    this.#asked = new Map(lenders.map((lender) => [lender.loanQueue, lender]));
    return [...lenders.map(({ loanQueue }) => ({ queue: loanQueue, size: 1 })), this.pool];
  }

  /** Takes the store's answer: the queue of the slot that it gave, if any. */
  settle(queue: string | undefined): void {
    const asked = this.#asked;
    this.#asked = new Map();
    this.queue = queue;
    this.lender = queue === undefined ? undefined : asked.get(queue);
    for (const other of new Set(asked.values())) if (other !== this.lender) other.takeBack(this);
  }

  /** The slot's own call is done. Gives the queue in which the slot must stay for a borrower, if any. */
  vacate(): string[] {
    const { lender } = this;
    this.isInUse = false;
    if (lender && !lender.isInUse && lender.borrowers.size === 1) this.#handBorrowersTo(lender);
    if (this.queue && this.borrowers.size > 0) return [this.queue];
    this.settle(undefined);
    lender?.takeBack(this);
    return [];
  }

  /**
   * Keeps a chain of loans from growing. It frees the lender's loan, so nobody else may be asking for
   * that, and nobody begins to once the lender has ended.
   */
  #handBorrowersTo(lender: ToolSlot): void {
    for (const borrower of this.borrowers) {
      lender.borrowers.add(borrower);
      if (borrower.lender === this) borrower.lender = lender;
      for (const [loan, slot] of borrower.#asked)
        if (slot === this) borrower.#asked.set(loan, lender);
    }
    this.borrowers.clear();
  }

  takeBack(borrower: ToolSlot): void {
    this.borrowers.delete(borrower);
    if (this.borrowers.size === 0 && !this.isInUse) this.onFree();
  }
}
