import { isDeepStrictEqual } from 'node:util';
import type { GraphTask, KeyKind } from '../compat/graph-task.ts';
import { isOverwrite, valueIn } from '../compat/channels.ts';
import type { Write } from '../compat/task-config.ts';
import {
  isForOwnGraph,
  isStateWrite,
  withWrites,
  writesOf,
  type ToolResult,
} from '../reply/results.ts';
import { deferredRecord } from '../resume/finished-calls.ts';
import { cannotCarry, carry } from './carried-values.ts';

/** The one value that LangGraph has for a key. Only the run that gave it can take it back. */
interface GivenValue {
  value: unknown;
  revoke?: () => void;
}

interface Ending {
  /** Whether no other call of the step can still write. */
  isLast: boolean;
  /** Whether this call's writes may be checkpointed before the step ends. */
  mayStillPause?: boolean;
  /** Whether the model is not asked after this step, so that nothing can be left for then. */
  endsRun?: boolean | undefined;
}

/**
 * What the calls of one step have written to the graph's state. LangGraph shows each call the state
 * from before the step, and applies all writes at its end.
 */
export class StepState {
  /** Set where LangGraph would apply the calls' writes in a wrong order. One call then brings them all. */
  defersAll: boolean | undefined;
  /** By the call's position, for the calls that have any. */
  readonly #writes = new Map<number, Write[]>();
  /** Writes that were taken out of their result, by the call's position. */
  readonly #deferred: (Write[] | undefined)[] = [];
  /** Writes that LangGraph was given in an earlier run of this step, by the call's position. */
  readonly #stored = new Map<number, Write[]>();
  /** Values that LangGraph was given in this run, by key. */
  readonly #sent = new Map<string, GivenValue>();
  readonly #kinds = new Map<string, KeyKind>();

  set(index: number, writes: Write[]): void {
    if (writes.length > 0) this.#writes.set(index, writes);
    else this.#writes.delete(index);
    if (this.#deferred[index]) this.#deferred[index] = undefined;
    this.#stored.delete(index);
  }

  /** For a call that ended in an earlier run of this step, which deferred some of its `writes`. */
  restore(index: number, writes: Write[], deferred: Write[] = []): void {
    this.set(index, writes);
    if (deferred.length > 0) this.#deferred[index] = deferred;
    this.#stored.set(
      index,
      writes.filter((write) => !deferred.includes(write)),
    );
  }

  /** What a call has written, once it has ended. */
  of(index: number): Write[] {
    return this.#writes.get(index) ?? [];
  }

  /** The writes of the earlier calls that have ended, in call order. */
  before(index: number): Write[] {
    return this.#writesOf((other) => other < index);
  }

  /** What the keys that `writes` touch hold after them. */
  valuesAfter(task: GraphTask, writes: readonly Write[]): Record<string, unknown> {
    const keys = new Set(writes.map(([key]) => key));
    const values = [...keys].map((key) => [key, this.#valueAfter(task, key, writes)]);
    return Object.fromEntries(values.filter(([, value]) => value !== undefined));
  }

  isUntracked(task: GraphTask, write: Write): boolean {
    return (
      isStateWrite(write) && !isOverwrite(write[1]) && this.#kindOf(task, write) === 'untracked'
    );
  }

  /** A key whose update LangGraph would drop: it applies nothing after an `Overwrite` in one step. */
  keyLostToOverwrite(index: number, own: readonly Write[]): string | undefined {
    const earlier = this.before(index);
    const later = this.#writesOf((other) => other > index);
    const has = (writes: Write[], key: string, overwrites: boolean) =>
      writes.some((write) => write[0] === key && isOverwrite(write[1]) === overwrites);
    return own.find(([key, value]) =>
      isOverwrite(value) ? has(later, key, false) : has(earlier, key, true),
    )?.[0];
  }

  /** A key on which `own` leaves no trace of the `earlier` writes. */
  keyErased(task: GraphTask, earlier: Write[], own: readonly Write[]): string | undefined {
    const text = (key: string, writes: readonly Write[]) =>
      JSON.stringify(this.#valueAfter(task, key, writes));
    return own.find(
      ([key]) =>
        earlier.some(([written]) => written === key) &&
        text(key, [...earlier, ...own]) === text(key, own) &&
        text(key, earlier) !== text(key, own),
    )?.[0];
  }

  /**
   * A call's result as LangGraph can take it. LangGraph takes one write a step that replaces a key's
   * value, so such writes wait for the call that ends last, which brings the last one of each key.
   */
  handOver(task: GraphTask, index: number, result: ToolResult, ending: Ending): ToolResult {
    const { isLast, mayStillPause } = ending;
    if (!isForOwnGraph(result)) return result;
    if (!isLast || mayStillPause) result = this.#defer(task, index, result);
    if (mayStillPause) this.#storeDeferred(task, index);
    // Updates for a reducer must not be given while a resume could restore them again.
    if (!isLast || (mayStillPause && this.defersAll)) return result;
    return this.#complete(task, index, result, ending);
  }

  /** The result without the writes that must wait. */
  #defer(task: GraphTask, index: number, result: ToolResult): ToolResult {
    const writes = writesOf(result);
    const waits = (write: Write) =>
      isStateWrite(write) && (this.#replaces(task, write) || this.defersAll);
    const deferred = writes.filter(waits);
    if (deferred.length === 0) return result;
    this.#deferred[index] = deferred;
    return withWrites(
      result,
      writes.filter((write) => !waits(write)),
    );
  }

  /**
   * Keeps a call's deferred writes for a resume, less those that must never reach a checkpoint. The
   * first value of each key also goes to LangGraph, so that the thread has it if the step is stopped.
   */
  #storeDeferred(task: GraphTask, index: number): void {
    const writes = (this.#deferred[index] ?? []).filter((write) => !this.isUntracked(task, write));
    for (const [key, value] of new Map(writes.filter((write) => this.#replaces(task, write)))) {
      if (this.#givenValue(task, key)) continue;
      this.#sent.set(key, { value, revoke: task.sendRevocable([key, value]) });
    }
    if (writes.length > 0) task.send([deferredRecord(writes)]);
  }

  /** The deferred writes in call order. Of those that replace a key's value, only the last. */
  takeDeferred(task: GraphTask): Write[] {
    const deferred = this.#deferred.splice(0).flatMap((writes) => writes ?? []);
    const values = new Map(deferred.filter((write) => this.#replaces(task, write)));
    // A later call's value may have been stored before a resume.
    for (const [key, value] of this.#writesOf(() => true)) {
      if (values.has(key) && isOverwrite(value) === isOverwrite(values.get(key))) {
        values.set(key, value);
      }
    }
    return [...deferred.filter((write) => !this.#replaces(task, write)), ...values];
  }

  /**
   * The result of the call that ends last, with all that the step has deferred. While the step
   * `mayStillPause` nothing is taken back, as its checkpoint would then hold two values for a key.
   */
  #complete(task: GraphTask, index: number, result: ToolResult, ending: Ending): ToolResult {
    const hasValues = this.#deferred.some(Boolean) || this.#stored.size + this.#sent.size > 0;
    if (!hasValues) return result;
    const rest = this.#defer(task, index, result);
    const writes: Write[] = [];
    for (const [key, value] of this.takeDeferred(task)) {
      const given = this.#replaces(task, [key, value]) ? this.#givenValue(task, key) : undefined;
      if (given && isDeepStrictEqual(valueIn(given.value), valueIn(value))) continue;
      if (given && (!given.revoke || ending.mayStillPause)) {
        if (ending.endsRun) throw cannotCarry(key);
        carry(rest, { key, value, replaces: valueIn(given.value) });
      } else {
        given?.revoke?.();
        writes.push([key, value]);
      }
    }
    return writes.length > 0 ? withWrites(rest, [...writesOf(rest), ...writes]) : rest;
  }

  #givenValue(task: GraphTask, key: string): GivenValue | undefined {
    const stored = [...this.#stored.values()]
      .flat()
      .find((write) => write[0] === key && this.#replaces(task, write));
    return stored ? { value: stored[1] } : this.#sent.get(key);
  }

  #writesOf(isWanted: (index: number) => boolean): Write[] {
    const calls = [...this.#writes].filter(([index]) => isWanted(index));
    return calls.sort(([a], [b]) => a - b).flatMap(([, writes]) => writes);
  }

  #valueAfter(task: GraphTask, key: string, writes: readonly Write[]): unknown {
    const own = writes.filter(([written]) => written === key);
    const start = own.length > 1 ? own.findLastIndex((write) => this.#replaces(task, write)) : 0;
    const updates = own.slice(Math.max(start, 0)).map(([, update]) => update);
    return task.reduce(key, updates);
  }

  #replaces(task: GraphTask, write: Write): boolean {
    return isOverwrite(write[1]) || this.#kindOf(task, write) !== 'reduced';
  }

  #kindOf(task: GraphTask, [key, update]: Write): KeyKind {
    if (!this.#kinds.has(key)) this.#kinds.set(key, task.kindOf(key, update));
    return this.#kinds.get(key)!;
  }
}
