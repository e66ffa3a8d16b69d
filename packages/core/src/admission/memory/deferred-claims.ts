// A step's order keeps its own calls apart. So while one step is alone at an admission, its permits
// need no locks, which are nearly half of the cost of a call with a key.
import { claimKeys, takeKeys } from './locks.ts';
import type { MemoryPermit } from './permit.ts';

/** The permits, all of one step, that have not claimed their keys. */
export class DeferredClaims {
  // Not a Set, whose outgrown tables would keep ended calls from the next garbage collection.
  #permits: (MemoryPermit | undefined)[] = [];
  #count = 0;
  #step: object | undefined;

  /** False if the permit's keys might conflict with those of the others. */
  tryAdd(permit: MemoryPermit): boolean {
    const { step, keys } = permit.request;
    // The order knows nothing of core's own keys.
    if (!step || step !== (this.#step ?? step) || keys.some((key) => key.internal)) return false;
    this.#step = step;
    this.#count++;
    permit.deferredAt = this.#permits.push(permit) - 1;
    return true;
  }

  delete(permit: MemoryPermit): void {
    if (permit.deferredAt === undefined) return;
    this.#permits[permit.deferredAt] = permit.deferredAt = undefined;
    if (--this.#count > 0) return;
    this.#permits = [];
    this.#step = undefined;
  }

  /** Leaves the locks as if each permit had claimed its keys on arrival. */
  claimAll(): void {
    for (const permit of this.#permits) {
      if (!permit) continue;
      this.delete(permit);
      claimKeys(permit);
      if (permit.state === 'running') takeKeys(permit);
    }
  }
}
