import type { Permit } from '../locks/lock-table.ts';
import type { ToolCall } from '../types/call.ts';
import { chooseDriver, type DriverOption } from '../types/driver.ts';
import {
  lineage,
  permitsOf,
  type RunningCall,
  runningCall,
  stopBehind,
} from '../execution/running-call.ts';
import type { CallSpans } from '../execution/tracing.ts';
import { awaitedKey, createOrder, leaveOrder, type Order } from '../order/order.ts';
import { NEVER_STARTED } from '../types/messages.ts';
import { causesSkips, type Outcome } from '../types/outcome.ts';
import { ExpectedCalls } from './expected-calls.ts';
import { createReporter, type Reporter } from './reporter.ts';
import type { Footprint, Invalid } from '../policy/footprint.ts';
import type { ToolPolicy } from '../policy/policy.ts';
import { type ResolvedPolicy, resolvePolicy } from '../policy/resolved-policy.ts';
import { Conversation } from '../stale/conversation.ts';
import { trackedKeys } from '../stale/tracked-key.ts';
import { onAbort } from '../util/abort.ts';
import { captureAsyncContext, type InContext } from '../util/async-context.ts';
import { isObject, refuse } from '../util/checks.ts';
import { type Run, runOf } from './run.ts';
import { ScheduledCall } from './scheduled-call.ts';
import type { Settings } from './settings.ts';
import type { AdapterStepOptions, Step } from './step-api.ts';

const MAX_CALLS = 250_000;
const MAX_NESTING = 2500;

/** How long a step waits for its store to take its releases and records. */
const MAX_STORE_WAIT_MS = 5000;

const TOUCHES_NOTHING: ResolvedPolicy = {
  policy: {},
  footprint: { concurrent: true, reads: [], writes: [] },
  keys: [],
  eager: false,
};

/** `count` is the size of the step with this call in it. */
export function checkCall(call: unknown, count: number, isClosed = false): void {
  if (isClosed) throw new Error('The step is closed.');
  if (count > MAX_CALLS) refuse('calls.length', `at most ${MAX_CALLS}`, count);
  if (!isObject(call)) refuse('call', 'an object', call);
  if (typeof call.name !== 'string') refuse('call.name', 'a string', call.name);
}

/** The step of a call whose body still runs. */
export const stepOf = (running: RunningCall): OrderedStep => running.step as OrderedStep;

/** The one scheduling loop. Every way of running a step is a view of this. */
export class OrderedStep implements Step {
  readonly settings: Settings;
  readonly options: AdapterStepOptions;
  readonly driver: DriverOption;
  /** What aborts it: its own signal, and if that is a call's, the signal of that call's run. */
  readonly signals: readonly AbortSignal[];
  readonly parent: RunningCall | undefined;
  readonly run: Run;
  readonly conversation: Conversation | undefined;
  /** How many running calls it is nested in. */
  readonly depth: number;
  /** The async context that opened the step. */
  readonly inContext: InContext = captureAsyncContext();
  readonly reporter: Reporter | undefined;
  readonly expected: ExpectedCalls = new ExpectedCalls();

  readonly #order: Order<ScheduledCall>;
  readonly #calls: ScheduledCall[] = [];
  readonly #freed: ScheduledCall[] = [];
  readonly #storeWrites: Promise<void>[] = [];
  /** False if its reads count as seen only when the step that it is nested in ends. */
  readonly #ownsConversation: boolean;
  #isDiscarded = false;
  #stopListening: (() => void)[] = [];
  #unfinished = 0;
  #closed: PromiseWithResolvers<Outcome[]> | undefined;

  constructor(settings: Settings, options: AdapterStepOptions) {
    const parents = lineage(runningCall(options.parent));
    if (parents.length > MAX_NESTING) {
      throw new RangeError(`A step may be nested in at most ${MAX_NESTING} running calls.`);
    }
    const { signal } = options;
    const inherited = parents[0]?.driver === 'sync' ? 'sync' : undefined;
    const listeners = options.silent ? [] : [settings.onEvent, options.onEvent];

    this.settings = settings;
    this.options = { ...options };
    this.driver = chooseDriver(options.driver, settings.driver, inherited);
    this.signals = [signal, signal && stopBehind(signal)].filter((one) => !!one);
    this.parent = parents[0];
    this.depth = parents.length;
    this.reporter = listeners.some(Boolean) ? createReporter(listeners) : undefined;
    this.#order = createOrder(this.driver === 'sync');

    const outer = this.parent && stepOf(this.parent);
    this.run = runOf(settings, options, outer?.run);
    const id = this.run.conversation;
    this.#ownsConversation =
      id !== outer?.run.conversation || settings.seen !== outer?.settings.seen;
    if (!this.#ownsConversation) this.conversation = outer?.conversation;
    else if (id !== undefined) this.conversation = new Conversation(id, settings.seen);
  }

  /** The permits of the calls that it is nested in, as far as those still run. */
  get ancestors(): Permit[] {
    return lineage(this.parent).flatMap(permitsOf);
  }

  get aborted(): boolean {
    return this.signals.some(({ aborted }) => aborted);
  }

  reserve(
    call: ToolCall,
    tool?: object,
    fallback?: ToolPolicy,
    footprint?: Footprint,
  ): ScheduledCall {
    checkCall(call, this.#calls.length + 1, !!this.#closed);
    const resolved = this.#resolve(call, tool, fallback, footprint);
    if ('invalid' in resolved) return this.reserveInvalid(call, resolved.invalid);

    const place = this.#append(call, resolved, tool);
    this.reporter?.queued(place);
    if (this.aborted) place.abort();
    else this.#order(place, resolved.footprint.concurrent, resolved.keys);
    const error = resolved.error ?? this.run.error;
    if (error) place.conclude({ status: 'failed', error });
    if (!place.outcome && place.blockers === 0) this.expected.add(call);
    return place;
  }

  /** An invalid call has a position and an outcome, but no part in the order. */
  reserveInvalid(call: ToolCall, message: string): ScheduledCall {
    const place = this.#append(call, TOUCHES_NOTHING);
    this.reporter?.queued(place);
    place.conclude({ status: 'invalid', message });
    return place;
  }

  /** Puts back a call that ended before a resume. A held call may be edited into conflict with it. */
  restore(outcome: Outcome, tool?: object, fallback?: ToolPolicy, footprint?: Footprint): void {
    const { call } = outcome;
    const maySkip = causesSkips(outcome, true);
    const found = maySkip ? this.#resolve(call, tool, fallback, footprint) : TOUCHES_NOTHING;
    const resolved = 'invalid' in found ? TOUCHES_NOTHING : found;
    const place = this.#append(call, resolved);
    if (maySkip) this.#order(place, resolved.footprint.concurrent, resolved.keys);
    place.concludeAs(outcome);
  }

  setStreaming(isStreaming: boolean): void {
    this.expected.isStreaming = isStreaming;
  }

  spansAt(index: number): CallSpans | undefined {
    return this.#calls[index]!.spans;
  }

  close({ discard = false } = {}): Promise<Outcome[]> {
    if (!this.#closed) {
      this.setStreaming(false);
      this.#isDiscarded = discard;
      this.#closed = Promise.withResolvers();
      const verdict = { status: 'skipped', message: NEVER_STARTED } as const;
      if (this.#unfinished === 0) this.#onIdle();
      else for (const place of this.#calls) place.settle(verdict);
    }
    return this.#closed.promise;
  }

  /** The step ends only after this write, since a serverless host may freeze the process next. */
  track(write: Promise<void> | void): void {
    if (write && this.settings.store) this.#storeWrites.push(write);
  }

  onEnd(ended: ScheduledCall): void {
    this.expected.delete(ended.call);
    const freed = leaveOrder(ended);
    if (freed.length > 0) this.#advance(freed, ended);
    if (--this.#unfinished === 0) this.#onIdle();
  }

  /** A skip frees the next call at once, so this loops where recursion would overflow the stack. */
  #advance(freed: ScheduledCall[], ended: ScheduledCall): void {
    const isAdvancing = this.#freed.length > 0;
    for (const place of freed) {
      this.reporter?.freed(place, ended, awaitedKey(place)?.text);
      if (!place.outcome) this.expected.add(place.call);
      this.#freed.push(place);
    }
    if (isAdvancing) return;
    for (const place of this.#freed) place.advance();
    this.#freed.length = 0;
  }

  #resolve(
    call: ToolCall,
    tool: object | undefined,
    fallback: ToolPolicy | undefined,
    stored: Footprint | undefined,
  ): ResolvedPolicy | Invalid {
    const { policies, owner } = this.settings;
    const policy = policies.policyFor(call.name, tool, fallback);
    return resolvePolicy(call, policy, { context: this.options.context, stored, owner });
  }

  #append(call: ToolCall, resolved: ResolvedPolicy, tool?: object): ScheduledCall {
    const place = new ScheduledCall(this, call, this.#calls.length, resolved, tool);
    this.#calls.push(place);
    // Listening only while calls are unfinished means that a step that is never closed leaks nothing.
    if (this.#unfinished++ === 0) this.#listen();
    return place;
  }

  #listen(): void {
    const abortAll = (): void => this.#calls.forEach((each) => each.abort());
    this.#stopListening = this.signals.map((signal) => onAbort(signal, abortAll));
    const { conversation } = this;
    const stop =
      conversation && this.settings.store?.beforeClose(() => conversation.keepFirstReads());
    if (stop) this.#stopListening.push(stop);
  }

  #onIdle(): void {
    for (const stop of this.#stopListening.splice(0)) stop();
    if (!this.#closed) return;
    // If the store fails now, the conversation's older sightings stand.
    const counted = this.#countReadsAsSeen()?.catch(() => {});
    if (counted) {
      // A store that closes meanwhile waits for this write.
      const letStoreClose = this.settings.store?.beforeClose(() => counted);
      this.track(counted.finally(letStoreClose));
    }
    const { resolve, promise } = this.#closed;
    const end = (): void => resolve(this.#calls.map((place) => place.outcome!));
    if (this.#storeWrites.length === 0) return end();

    const timer = setTimeout(end, MAX_STORE_WAIT_MS);
    void this.#storeIsWritten().then(end);
    void promise.then(() => clearTimeout(timer));
  }

  #countReadsAsSeen(): Promise<void> | undefined {
    const { conversation } = this;
    if (!conversation || !this.#ownsConversation || this.#isDiscarded) return undefined;
    conversation.hasEnded = true;
    if (this.aborted) return conversation.keepFirstReads();

    const writesOf = (calls: ScheduledCall[]): string[] =>
      calls
        .flatMap(({ resolved: { footprint } }) => trackedKeys(footprint.writes, footprint.scope))
        .map(({ id }) => id);
    const held = writesOf(this.#calls.filter(({ outcome }) => outcome?.status === 'held'));
    const resumed = writesOf(this.#calls.filter(({ isResumed }) => isResumed));
    return conversation.endStep({ held, resumed });
  }

  /** One write may lead to another. */
  async #storeIsWritten(): Promise<void> {
    while (this.#storeWrites.length > 0) await Promise.all(this.#storeWrites.splice(0));
  }
}
