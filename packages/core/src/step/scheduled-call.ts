import type { ToolCall } from '../types/call.ts';
import type { Result } from '../execution/attempt.ts';
import type { Job } from '../execution/interceptor.ts';
import { type Body, noteInnerError } from '../execution/running-call.ts';
import { CallSpans } from '../execution/tracing.ts';
import { awaitedKey, type Barrier, type Member } from '../order/order.ts';
import type { WaitReason } from '../types/events.ts';
import * as messages from '../types/messages.ts';
import { causesSkips, type Outcome, type Verdict } from '../types/outcome.ts';
import type { ResolvedPolicy } from '../policy/resolved-policy.ts';
import { captureAsyncContext } from '../util/async-context.ts';
import { Execution } from './execution.ts';
import type { Place } from './step-api.ts';
import type { RunOptions } from '../types/run-options.ts';
import type { OrderedStep } from './step.ts';

/** Where a call is on its way. It only moves down this list, and may jump to the end. */
type Phase =
  /** Nobody has said yet what is to become of it. */
  | 'reserved'
  /** It waits for earlier calls of its step, to run its job or, without one, to be held. */
  | 'ordering'
  /** It waits for its permit, or runs. */
  | 'executing'
  | 'ended';

const NO_OPTIONS: RunOptions = {};

/** One call in its step, from its reservation to its outcome. */
export class ScheduledCall implements Place, Member<ScheduledCall> {
  readonly step: OrderedStep;
  readonly call: ToolCall;
  readonly index: number;
  readonly resolved: ResolvedPolicy;
  readonly tool: object | undefined;
  spans: CallSpans | undefined;
  outcome: Outcome | undefined;
  /** Whether a pause held it before this step. */
  isResumed = false;

  blockers = 0;
  barriers: Barrier<ScheduledCall>[] = [];
  cause: ScheduledCall | undefined;
  heldBy: ScheduledCall | undefined;

  #phase: Phase = 'reserved';
  #job: Job | undefined;
  #execution: Execution | undefined;
  #settled: PromiseWithResolvers<Outcome> | undefined;

  constructor(
    step: OrderedStep,
    call: ToolCall,
    index: number,
    resolved: ResolvedPolicy,
    tool: object | undefined,
  ) {
    this.step = step;
    this.call = call;
    this.index = index;
    this.resolved = resolved;
    this.tool = tool;
  }

  get eager(): boolean {
    return this.resolved.eager;
  }

  get writes(): boolean {
    const { footprint, once } = this.resolved;
    const isAloneInGroup = this.step.options.group !== undefined && !footprint.concurrent;
    return footprint.writes.length > 0 || once !== undefined || isAloneInGroup;
  }

  /** False if its policy says that it only reads. */
  get mayWrite(): boolean {
    const { concurrent, reads } = this.resolved.footprint;
    return this.writes || !(this.eager || (concurrent && reads.length > 0));
  }

  run(body: Body, options = NO_OPTIONS): Promise<Outcome> {
    this.provide({ kind: 'body', body, inContext: captureAsyncContext(), options });
    return this.settled();
  }

  /** `run`, without a promise and an async context for each call. */
  provide(job: Job): void {
    if (this.#phase !== 'reserved') return;
    this.isResumed = job.options.pause !== undefined;
    const { tracer } = this.step.settings;
    this.spans = tracer && new CallSpans(tracer, this.call, job.inContext);
    if (this.step.options.toolSpans) this.spans?.startTool();

    this.#phase = 'ordering';
    this.#job = this.spans ? { ...job, inContext: this.spans.inContext } : job;
    if (this.blockers > 0) this.reportWait('order', awaitedKey<ScheduledCall>(this)?.text);
    else this.advance();
  }

  settle(verdict: Verdict, options = NO_OPTIONS): void {
    if (this.#phase !== 'reserved') return;
    this.isResumed = options.pause !== undefined;
    // An earlier resume may have approved the call, which only the record of its pause knows.
    const mayBeDecided = verdict.status === 'denied' && options.pause;
    if (mayBeDecided)
      this.#start({ kind: 'denial', verdict, inContext: this.step.inContext, options });
    else this.conclude(verdict);
  }

  hold(pause?: string): void {
    this.#execution?.hold(pause);
    if (this.#phase !== 'reserved') return;
    this.#phase = 'ordering';
    this.advance();
  }

  finish(verdict: Verdict): void {
    this.conclude(this.#execution?.finish(verdict) ?? verdict);
  }

  settled(): Promise<Outcome> {
    if (this.outcome) return Promise.resolve(this.outcome);
    return (this.#settled ??= Promise.withResolvers()).promise;
  }

  /** Takes the call further, if every earlier call that it conflicts with has ended. */
  advance(): void {
    if (this.#phase !== 'ordering' || this.blockers > 0) return;
    // An eager call has no side effects, so it is safe to run after any failure.
    if (this.eager) this.cause = undefined;
    const job = this.#job;
    const { call, cause, heldBy, step } = this;
    const invalid = cause || heldBy ? job?.options.invalid : undefined;

    if (step.aborted) this.abort();
    else if (invalid !== undefined) this.conclude({ status: 'invalid', message: invalid });
    else if (cause) this.#end({ call, status: 'skipped', message: messages.afterFailure(cause) });
    else if (!job) this.conclude({ status: 'held', needsDecision: true });
    else if (!heldBy) this.#start(job);
    else if (step.options.canHold) this.#end({ call, status: 'held', needsDecision: false });
    else this.#end({ call, status: 'skipped', message: messages.behindApproval(heldBy) });
  }

  abort(): void {
    const verdict: Verdict = this.#execution?.invoking
      ? { status: 'aborted', message: messages.ABORTED_WHILE_RUNNING }
      : { status: 'skipped', message: messages.ABORTED_WHILE_WAITING };
    this.conclude(verdict, { reason: this.step.signals.find(({ aborted }) => aborted)!.reason });
  }

  reportWait(reason: WaitReason, key: string | undefined): void {
    this.step.expected.delete(this.call);
    this.spans?.startWait(reason);
    this.step.reporter?.waiting(this, reason, key);
  }

  /**
   * Ends the call with an outcome of its own making, as opposed to one that it inherited. With an
   * `interruption`, the signal of its body fires before anything takes the body's place.
   */
  conclude(result: Result, interruption?: { reason: unknown }): void {
    this.concludeAs({ ...result, call: this.call }, interruption);
  }

  concludeAs(outcome: Outcome, interruption?: { reason: unknown }): void {
    if (this.outcome) return;
    const { settings, parent } = this.step;
    const skips = causesSkips(
      outcome,
      settings.skipDependents,
      this.resolved.footprint.skipDependents,
    );
    this.cause = skips ? this : undefined;
    this.heldBy = outcome.status === 'held' ? this : undefined;
    if (outcome.status === 'failed') noteInnerError(parent, outcome.error);
    this.#end(outcome, interruption);
  }

  #start(job: Job): void {
    this.#phase = 'executing';
    this.#execution = new Execution(this, job);
    this.#execution.start();
  }

  #end(outcome: Outcome, interruption?: { reason: unknown }): void {
    const execution = this.#execution;
    this.#phase = 'ended';
    this.outcome = outcome;
    this.#job = this.#execution = undefined;
    if (interruption) execution?.interrupt(interruption.reason);
    this.spans?.end(outcome);
    this.step.reporter?.ended(this, outcome);
    execution?.stop();
    this.#settled?.resolve(outcome);
    this.step.onEnd(this);
  }
}
