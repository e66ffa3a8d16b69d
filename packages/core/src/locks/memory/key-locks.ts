// Who holds, and who waits for, each key. Calls that conflict start in order of arrival, with two
// exceptions that keep a wait from becoming a hang:
// - A waiter for an abandoned body, which may never end, is bypassed until that body has ended.
// - A nested call passes any waiter that may be waiting, however indirectly, for its ancestors.
import { type KeyNode, KeyTrie } from '../../policy/key-trie.ts';
import { type Key, outlastsCall } from '../../policy/lock-keys.ts';
import { Heap, type HeapEntry } from '../../util/heap.ts';
import type { Need } from '../deadlock.ts';
import type { MemoryPermit, Wait } from './memory-permit.ts';
import type { WaitQueue } from './wait-queue.ts';

/** One cell of the trie, such as "the writers below `orders`". Most only ever have a holder. */
interface Lock {
  readonly holders: Set<MemoryPermit>;
  /** The holders whose bodies are abandoned, and when, on the clock of `performance.now()`. */
  abandoned?: Map<MemoryPermit, number>;
  /** The holders that have had a nested call. No other holder can be part of a deadlock. */
  parents?: Set<MemoryPermit>;

  /** The calls that wait to become holders, in order of arrival. */
  line?: Heap<Waiter>;
  /** Of that line: the last to join, the nested calls, and those that others wait behind. */
  newest?: Waiter | undefined;
  nested?: Set<Waiter>;
  leaders?: Set<Waiter>;

  /** The calls that conflict with this cell, and that its holders or its line stop. */
  queue?: WaitQueue;
  /** The same for nested calls, by their nearest ancestor among the holders, who does not stop them. */
  nestedQueues?: Map<MemoryPermit | undefined, WaitQueue>;
  /** The calls that are out of their own lines while this cell has an abandoned holder. */
  bypassed?: Set<Waiter>;
}

interface Waiter {
  readonly permit: MemoryPermit;
  /** Its place in the line of each lock that it wants. It has none while it is bypassed. */
  readonly places: Map<Lock, HeapEntry<Waiter>>;
  /** The nested calls that let it go first. */
  readonly followers: WaitQueue;
  bypassedAt?: Lock;
}

/** A lock that conflicts with one of a permit's keys. */
interface Conflict {
  lock: Lock;
  key: Key;
}

export class KeyLocks {
  readonly #trie = new KeyTrie<Lock>();
  readonly #waiters = new Map<MemoryPermit, Waiter>();
  /** The waiters that others wait behind. */
  readonly #leaders = new Set<Waiter>();

  /** What a call that is not nested waits for, if anything. */
  waitOfTopLevel(permit: MemoryPermit): Wait | undefined {
    const conflicts = this.#conflicts(permit.request.keys);
    const found =
      conflicts.find(({ lock }) => lock.abandoned?.size) ??
      conflicts.find(({ lock }) => lock.holders.size > 0 || this.#hasWaiterAhead(lock, permit));
    return found && waitIn((found.lock.queue ??= new Heap()), found.key);
  }

  /** The same for a nested call. It keeps its turn only behind waiters that need not wait for it. */
  waitOfNested(
    permit: MemoryPermit,
    isSureToStart: (waiter: MemoryPermit) => boolean,
  ): Wait | undefined {
    const conflicts = this.#conflicts(permit.request.keys);
    const follow = (waiter: Waiter, key: Key): Wait | undefined => {
      if (waiter.permit.arrival >= permit.arrival || !isSureToStart(waiter.permit))
        return undefined;
      this.#noteLeader(waiter);
      return waitIn(waiter.followers, key);
    };

    // Following the newest waiter forms a chain, in which each start wakes one call and not all.
    const [last] = conflicts
      .filter(({ lock }) => lock.newest && lock.newest.permit.arrival < permit.arrival)
      .sort((a, b) => b.lock.newest!.permit.arrival - a.lock.newest!.permit.arrival);
    const wait = (last && follow(last.lock.newest!, last.key)) ?? waitForHolder(permit, conflicts);
    if (wait) return wait;

    for (const { lock, key } of conflicts) {
      for (const waiter of mayStartNext(lock, permit)) {
        const behind = follow(waiter, key);
        if (behind) return behind;
      }
    }
    return undefined;
  }

  /** Keeps the turn of a permit that cannot start, whatever it waits for. */
  startWaiting(permit: MemoryPermit): void {
    const waiter: Waiter = { permit, places: new Map(), followers: new Heap() };
    this.#waiters.set(permit, waiter);
    this.#joinLines(waiter);
  }

  stopWaiting(permit: MemoryPermit): void {
    const waiter = this.#waiters.get(permit)!;
    this.#waiters.delete(permit);
    waiter.bypassedAt?.bypassed!.delete(waiter);
    this.#leaveLines(waiter);
  }

  take(permit: MemoryPermit): void {
    this.#forEachLock(permit.request.keys, (lock) => lock.holders.add(permit));
  }

  /** Frees all but the keys that outlast a call, and says whether there are any. */
  abandon(permit: MemoryPermit): boolean {
    const kept = permit.request.keys.filter(outlastsCall);
    this.#forEachLock(kept, (lock) =>
      (lock.abandoned ??= new Map()).set(permit, performance.now()),
    );
    this.#forEachLock(
      permit.request.keys,
      (lock) => lock.abandoned?.has(permit) || this.#free(lock, permit),
    );
    this.reviewLeaders(kept);
    return kept.length > 0;
  }

  release(permit: MemoryPermit): void {
    this.#forEachLock(permit.request.keys, (lock) => this.#free(lock, permit));
    this.#trie.prune(permit.request.keys, isUsed);
  }

  noteParent(parent: MemoryPermit): void {
    if (parent.state === 'ended') return;
    this.#forEachLock(parent.request.keys, (lock) => {
      if (lock.holders.has(parent)) (lock.parents ??= new Set()).add(parent);
    });
  }

  /** Makes calls think again about waiting behind a waiter that conflicts with these keys, or any. */
  reviewLeaders(keys?: readonly Key[]): void {
    const sets = keys ? this.#conflicts(keys).map(({ lock }) => lock.leaders) : [this.#leaders];
    for (const leaders of sets) leaders?.forEach((leader) => this.#wakeThoseBehind(leader));
  }

  /** What a waiter needs of the holders that may be waiting for a descendant. */
  needsOf({ request, ancestors }: MemoryPermit): Need<MemoryPermit>[] {
    return this.#conflicts(request.keys).flatMap(({ lock, key }) =>
      [...(lock.parents ?? [])]
        .filter((holder) => !ancestors.includes(holder))
        .map((holder) => ({ key, holders: [holder] })),
    );
  }

  /** An abandoned body that holds one of the permit's keys. */
  abandonedHolder(
    permit: MemoryPermit,
  ): (Conflict & { holder: MemoryPermit; abandonedAt: number }) | undefined {
    for (const conflict of this.#conflicts(permit.request.keys)) {
      for (const [holder, abandonedAt] of conflict.lock.abandoned ?? []) {
        if (!permit.ancestors.includes(holder)) return { ...conflict, holder, abandonedAt };
      }
    }
    return undefined;
  }

  /** The calls that hold the permit's keys, apart from its ancestors. One may come twice. */
  *holdersAgainst(permit: MemoryPermit): Generator<MemoryPermit> {
    for (const { lock } of this.#conflicts(permit.request.keys)) {
      for (const holder of lock.holders) if (!permit.ancestors.includes(holder)) yield holder;
    }
  }

  /** The first of each line that the permit conflicts with, if it came earlier. */
  waitersAhead(permit: MemoryPermit): MemoryPermit[] {
    return this.#conflicts(permit.request.keys)
      .flatMap(({ lock }) => lock.line?.first?.permit ?? [])
      .filter((waiter) => waiter.arrival < permit.arrival);
  }

  /** Waiters are bypassed only here, when they are in someone's way, which keeps the cost linear. */
  #hasWaiterAhead(lock: Lock, permit: MemoryPermit): boolean {
    for (;;) {
      const first = lock.line?.first;
      if (!first || first.permit.arrival >= permit.arrival) return false;
      const stalledAt = this.abandonedHolder(first.permit)?.lock;
      if (!stalledAt) {
        this.#noteLeader(first);
        return true;
      }
      first.bypassedAt = stalledAt;
      (stalledAt.bypassed ??= new Set()).add(first);
      this.#leaveLines(first);
    }
  }

  #free(lock: Lock, holder: MemoryPermit): void {
    if (!lock.holders.delete(holder)) return;
    lock.parents?.delete(holder);
    if (lock.abandoned?.delete(holder) && lock.abandoned.size === 0) this.#requeueBypassed(lock);
    lock.queue?.first?.wake();
    for (const [ancestor, { first }] of lock.nestedQueues ?? []) {
      if (first) first.wake();
      else lock.nestedQueues!.delete(ancestor);
    }
  }

  #requeueBypassed({ bypassed }: Lock): void {
    for (const waiter of bypassed ?? []) {
      this.#joinLines(waiter);
      this.reviewLeaders(waiter.permit.request.keys);
    }
    bypassed?.clear();
  }

  #joinLines(waiter: Waiter): void {
    const { request, arrival, isNested } = waiter.permit;
    this.#forEachLock(request.keys, (lock) => {
      if (waiter.places.has(lock)) return;
      waiter.places.set(lock, (lock.line ??= new Heap()).push(waiter, arrival));
      lock.newest = waiter;
      if (isNested) (lock.nested ??= new Set()).add(waiter);
    });
  }

  #leaveLines(waiter: Waiter): void {
    this.#wakeThoseBehind(waiter);
    for (const [lock, place] of waiter.places) {
      lock.line!.remove(place);
      lock.nested?.delete(waiter);
      if (lock.newest === waiter) lock.newest = undefined;
    }
    waiter.places.clear();
    this.#trie.prune(waiter.permit.request.keys, isUsed);
  }

  #noteLeader(waiter: Waiter): void {
    this.#leaders.add(waiter);
    for (const lock of waiter.places.keys()) (lock.leaders ??= new Set()).add(waiter);
  }

  /** Those that decide to stay behind it note it as a leader again. */
  #wakeThoseBehind(waiter: Waiter): void {
    this.#leaders.delete(waiter);
    waiter.followers.first?.wake();
    for (const lock of waiter.places.keys()) {
      lock.leaders?.delete(waiter);
      lock.queue?.first?.wake();
    }
  }

  /** Visits the locks that a call with these keys holds, made if need be. One may come twice. */
  #forEachLock(keys: readonly Key[], visit: (lock: Lock) => unknown): void {
    this.#trie.join(keys, (lock = { holders: new Set() }) => {
      visit(lock);
      return lock;
    });
  }

  #conflicts(keys: readonly Key[]): Conflict[] {
    const conflicts: Conflict[] = [];
    this.#trie.forEachConflict(keys, (lock, key) => conflicts.push({ lock, key }));
    return conflicts;
  }
}

function waitForHolder({ ancestors }: MemoryPermit, conflicts: Conflict[]): Wait | undefined {
  for (const { lock, key } of conflicts) {
    const own = ancestors.filter((ancestor) => lock.holders.has(ancestor));
    if (lock.holders.size === own.length) continue;
    const queues = (lock.nestedQueues ??= new Map());
    if (!queues.has(own[0])) queues.set(own[0], new Heap());
    return waitIn(queues.get(own[0])!, key);
  }
  return undefined;
}

/** The first in a lock's line, and the nested calls in it before `permit`, which may pass that one. */
function* mayStartNext({ line, nested }: Lock, permit: MemoryPermit): Generator<Waiter> {
  if (line?.first) yield line.first;
  for (const waiter of nested ?? []) {
    if (waiter.permit.arrival >= permit.arrival) return;
    yield waiter;
  }
}

const waitIn = (queue: WaitQueue, key: Key): Wait => ({ reason: 'key', queues: [queue], key });

const isWanted = (lock: Lock | undefined): boolean => !!(lock?.holders.size || lock?.line?.first);

const isUsed = ({ writers, readers, writersBelow, readersBelow }: KeyNode<Lock>): boolean =>
  isWanted(writers) || isWanted(readers) || isWanted(writersBelow) || isWanted(readersBelow);
