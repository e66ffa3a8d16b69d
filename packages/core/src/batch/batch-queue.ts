import { lineage, permitsOf } from '../execution/running-call.ts';
import type { LockRequest, Permit } from '../locks/lock-table.ts';
import type { ToolPolicy } from '../policy/policy.ts';
import { bucketOf } from '../policy/resolved-policy.ts';
import { limitOf, rateOf } from '../step/needs.ts';
import type { OrderedStep } from '../step/step.ts';
import { onAbort } from '../util/abort.ts';
import type { BatchItem } from './batch-item.ts';
import { Gathering } from './gathering.ts';
import { type BatchFunction, send } from './request.ts';

export interface BatchSettings extends Pick<ToolPolicy, 'rate' | 'limit'> {
  readonly request: BatchFunction;
  readonly max: number;
  /** What its limit is counted under, and its rate if that names no bucket. */
  readonly name: string;
}

/** How long a request waits for a slot before it looks for a cycle through all of its calls. */
const SECOND_LOOK_MS = 1000;

/** The unsent items of one batched function in one run. It asks for one request's permit at a time. */
export class BatchQueue {
  readonly #settings: BatchSettings;
  /** The step of its first item, which stands for the run. */
  readonly #step: OrderedStep;
  readonly #onEmpty: () => void;
  readonly #gathering: Gathering;
  /** Each with the function that stops listening to its call's signal. */
  #items = new Map<BatchItem, () => void>();
  #isSorted = true;
  /** The first has the request's turn, and is nested in one item's call. A second is nested in all. */
  #permits: Permit[] = [];
  #isNestedInAll = false;
  #secondLook: ReturnType<typeof setInterval> | undefined;

  constructor(settings: BatchSettings, step: OrderedStep, onEmpty: () => void) {
    this.#settings = settings;
    this.#step = step;
    this.#onEmpty = onEmpty;
    this.#gathering = new Gathering(settings, () => this.#sendWhenAllowed());
  }

  add(item: BatchItem): void {
    const drop = (): void => this.#drop([item], item.signal.reason);
    if (item.signal.aborted) return drop();
    this.#items.set(item, onAbort(item.signal, drop));
    this.#isSorted = this.#isNestedInAll = false;
    item.spans?.startWait('batch');
    this.#gathering.add(item, { isFull: this.#items.size >= this.#settings.max });
  }

  #sendWhenAllowed(): void {
    while (this.#items.size > 0 && this.#permits.length === 0) {
      const [first] = this.#items.keys();
      this.#askFor([first!]);
    }
  }

  /** Each item's call holds its keys while it waits for the slot, and the slot's holder may need them. */
  #lookAgain(): void {
    if (this.#isNestedInAll) return;
    this.#step.track(this.#permits.splice(1)[0]?.release());
    this.#askFor([...this.#items.keys()]);
  }

  #askFor(items: readonly BatchItem[]): void {
    const ancestors = new Set(items.flatMap(({ running }) => lineage(running)).flatMap(permitsOf));
    this.#isNestedInAll = items.length === this.#items.size;
    let permit: Permit | undefined;
    try {
      const request = this.#needs(items[0]!, () => this.#sendNext(permit));
      permit = this.#step.settings.locks.permitFor(request, [...ancestors]);
    } catch (error) {
      return this.#drop([...this.#items.keys()], error);
    }
    if (!permit) return this.#sendNext(undefined);
    this.#permits.push(permit);
    permit.acquire();
  }

  #needs(first: BatchItem, sendNext: () => void): LockRequest {
    const { name, limit, rate } = this.#settings;
    const step = this.#step;
    const bucket = bucketOf(first.running.call, rate, step.options.context);
    return {
      tool: name,
      keys: [],
      limit: limitOf(step, `batch ${name}`, limit),
      rate: rateOf(step, `batch ${name}`, rate, bucket),
      abandonedWaitMs: 0,
      aborted: false,
      onWait: (reason) => {
        if (reason === 'limit')
          this.#secondLook ??= setInterval(() => this.#lookAgain(), SECOND_LOOK_MS);
      },
      // The calls hold the keys, and each hears for itself that they are lost.
      onLose() {},
      onGrant: () => {
        sendNext();
        // The table counts this start only when `onGrant` has returned.
        queueMicrotask(() => this.#sendWhenAllowed());
      },
      onRefuse: (verdict) =>
        this.#drop([...this.#items.keys()], 'error' in verdict ? verdict.error : verdict),
    };
  }

  #stopWaiting(granted?: Permit): void {
    clearInterval(this.#secondLook);
    this.#secondLook = undefined;
    const others = this.#permits.splice(0).filter((permit) => permit !== granted);
    // The last first, so that none is let in by the end of another.
    for (const permit of others.reverse()) this.#step.track(permit.release());
  }

  #sendNext(permit: Permit | undefined): void {
    this.#stopWaiting(permit);
    this.#sort();
    const batch: BatchItem[] = [];
    for (const item of this.#items.keys()) if (batch.push(item) === this.#settings.max) break;
    this.#gathering.noteSent(batch);
    this.#remove(batch);
    void send(this.#settings.request, batch, permit);
  }

  /** Into call order. Calls of different steps go by the step that came first. */
  #sort(): void {
    if (this.#isSorted) return;
    const bySteps = [...Map.groupBy(this.#items, ([item]) => item.step).values()];
    this.#items = new Map(
      bySteps.flatMap((items) => items.sort(([a], [b]) => a.running.index - b.running.index)),
    );
    this.#isSorted = true;
  }

  #drop(items: readonly BatchItem[], cause: unknown): void {
    for (const item of items) item.drop(cause);
    this.#remove(items);
  }

  #remove(items: readonly BatchItem[]): void {
    for (const item of items) {
      this.#items.get(item)?.();
      this.#items.delete(item);
    }
    if (this.#items.size > 0) return;
    this.#gathering.stop();
    this.#onEmpty();
    this.#stopWaiting();
  }
}
