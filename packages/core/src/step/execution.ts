import { Attempt, type AttemptOwner, type Result } from '../execution/attempt.ts';
import type { Interception, Job } from '../execution/interceptor.ts';
import { addPendingWork } from '../execution/running-call.ts';
import type { LockRequest, Permit } from '../locks/lock-table.ts';
import type { Key } from '../policy/lock-keys.ts';
import { reportsFailure } from '../policy/reports-failure.ts';
import type { WaitReason } from '../types/events.ts';
import { behindAbandoned, waitedTooLong } from '../types/messages.ts';
import type { Verdict } from '../types/outcome.ts';
import { INTERCEPTORS } from './interceptors.ts';
import { limitOf, rateOf, turnKeysOf } from './needs.ts';
import type { ScheduledCall } from './scheduled-call.ts';
import { noteOverdueBody, overdueBody } from './turns.ts';

/** How long a call without a timeout waits for the keys of an abandoned body. */
const DEFAULT_ABANDONED_WAIT_MS = 30_000;

/** A body may open its step at once. Deeper calls start afresh, or the stack would overflow in here. */
const MAX_DEPTH_ON_STACK = 50;

type Timer = ReturnType<typeof setTimeout>;

/**
 * A call that its step has let go: it gets its permit, makes its attempt, and gives the permit back
 * when the body has ended, which may be after the call has its outcome.
 */
export class Execution implements LockRequest, AttemptOwner {
  readonly tool: string;
  readonly scope: string | undefined;
  readonly keys: readonly Key[];
  readonly limit: LockRequest['limit'];
  readonly schedulerLimit: LockRequest['schedulerLimit'];
  readonly rate: LockRequest['rate'];
  readonly abandonedWaitMs: number;
  /** Whether listeners have been told that its body starts. */
  invoking = false;

  readonly #scheduled: ScheduledCall;
  readonly #job: Job;
  readonly #takesTurns: boolean;
  readonly #interceptions: readonly (Interception | undefined)[];
  #permit: Permit | undefined;
  #attempt: Attempt | undefined;
  #attempted: Promise<void> | undefined;
  /** Made when the body is abandoned, and resolved when it has ended. */
  #bodyEnd: PromiseWithResolvers<void> | undefined;
  #wait: { reason: WaitReason; key: string | undefined } | undefined;
  #waitTimer: Timer | undefined;
  #overdueTimer: Timer | undefined;

  constructor(scheduled: ScheduledCall, job: Job) {
    const { call, resolved, step } = scheduled;
    this.#scheduled = scheduled;
    this.#job = job;
    this.#takesTurns = !!resolved.takesTurns && job.kind === 'body' && !job.options.isSubAgent;
    this.#interceptions = INTERCEPTORS.map((intercept) => intercept(scheduled, job));

    const ownKeys =
      job.kind === 'body' ? resolved.keys.concat(turnKeysOf(scheduled, this.#takesTurns)) : [];
    this.tool = call.name;
    this.scope = resolved.footprint.scope;
    this.keys = ownKeys.concat(...this.#interceptions.map((each) => each?.keys ?? []));
    this.abandonedWaitMs = this.#bound('timeoutMs') ?? DEFAULT_ABANDONED_WAIT_MS;
    this.schedulerLimit = step.settings.schedulerLimit;
    if (job.kind === 'denial' || job.options.withoutLimits) return;
    const name = `tool ${call.name}`;
    this.limit = limitOf(step, name, resolved.policy.limit);
    this.rate = rateOf(step, name, resolved.policy.rate, resolved.rateBucket);
  }

  get changes(): string[] {
    return this.#interceptions.flatMap((each) => each?.changes ?? []);
  }

  get aborted(): boolean {
    return this.#scheduled.step.aborted;
  }

  start(): void {
    if (this.#scheduled.outcome || this.#waitsForOverdueBody()) return;
    const { settings, ancestors, depth } = this.#scheduled.step;
    this.#permit = settings.locks.permitFor(this, ancestors);
    if (this.#permit) this.#permit.acquire();
    else if (depth < MAX_DEPTH_ON_STACK) this.onGrant();
    else queueMicrotask(() => this.onGrant());
  }

  onWait(reason: WaitReason, key?: Key): void {
    if (this.#scheduled.outcome) return;
    const maxWaitMs = this.#bound('maxWaitMs');
    if (maxWaitMs !== undefined) {
      const giveUp = (): void =>
        this.#skip(waitedTooLong(maxWaitMs, this.#wait!.reason, this.#wait!.key));
      this.#waitTimer ??= setTimeout(giveUp, maxWaitMs);
    }
    this.#wait = { reason, key: key?.internal ? undefined : key?.text };
    this.#scheduled.reportWait(reason, this.#wait.key);
  }

  onGrant(after?: LockRequest): void {
    const scheduled = this.#scheduled;
    if (scheduled.outcome || this.#waitsForOverdueBody()) return;
    clearTimeout(this.#waitTimer);
    scheduled.spans?.endWait();
    if (this.#wait) scheduled.step.expected.add(scheduled.call);
    if (after instanceof Execution && after.#scheduled.step === scheduled.step) {
      scheduled.step.reporter?.freed(scheduled, after.#scheduled);
    }
    this.#job.inContext(() => this.#makeAttempt());
  }

  onRefuse(verdict: Verdict): void {
    this.#scheduled.conclude(verdict);
  }

  onLose(error: Error): void {
    this.#scheduled.conclude({ status: 'failed', error }, { reason: error });
  }

  onStart(): boolean {
    const scheduled = this.#scheduled;
    if (this.aborted) scheduled.abort();
    if (scheduled.outcome) return false;
    this.invoking = true;
    scheduled.step.reporter?.invoking(scheduled);
    // A listener may have aborted the step.
    return !scheduled.outcome;
  }

  onResult(result: Result | undefined): void {
    if (result) this.#scheduled.conclude(result);
  }

  onEnd(): void {
    // While the call has no outcome, `stop` will see that the body has ended.
    if (this.#scheduled.outcome) this.#scheduled.step.track(this.#release());
    this.#bodyEnd?.resolve();
  }

  isFailure(value: unknown): boolean {
    return reportsFailure(this.#scheduled.resolved.policy, value, this.#job.options.resultOf);
  }

  hold(pause: string | undefined): void {
    if (this.#attempt?.started) this.#attempt.hold(pause);
  }

  finish(verdict: Verdict): Result {
    return this.#attempt?.started ? this.#attempt.finish(verdict) : verdict;
  }

  interrupt(reason: unknown): void {
    const attempt = this.#attempt;
    if (attempt) this.#job.inContext(() => attempt.interrupt(reason));
  }

  /** The call has its outcome. A body that runs on keeps its write keys. */
  stop(): void {
    const { step } = this.#scheduled;
    const attempt = this.#attempt;
    const runsOn = (): boolean => attempt?.running.ended === false;
    clearTimeout(this.#waitTimer);
    clearTimeout(this.#overdueTimer);
    attempt?.stopTimer();
    if (runsOn()) this.#noteAbandoned(attempt!);

    // An abort reaches the signals that derive from it one listener at a time. A key that was freed
    // meanwhile could start a call of a run whose own signal is about to fire.
    const letGo = (): Promise<void> | void =>
      runsOn() ? this.#permit?.abandon() : this.#release();
    step.track(step.aborted ? Promise.resolve().then(letGo) : letGo());
  }

  #noteAbandoned(attempt: Attempt): void {
    const { step, mayWrite } = this.#scheduled;
    // An interceptor is about to take back its claim of a record, which would else count as unknown.
    if (!attempt.started) return step.track(this.#attempted);
    const { promise: end } = (this.#bodyEnd = Promise.withResolvers<void>());
    if (this.#takesTurns) noteOverdueBody(step.run, attempt.running, end);
    // The keys of its ancestors are all that guards a nested body with none of its own.
    if (step.parent?.writes && mayWrite) addPendingWork(step.parent, end);
  }

  /** If so, it gives back any permit, so as to hold up no other tool, and starts again afterwards. */
  #waitsForOverdueBody(): boolean {
    const { step } = this.#scheduled;
    const end = this.#takesTurns && overdueBody(step.run, this.tool, step.parent);
    if (!end) return false;

    const giveUp = (): void => this.#skip(behindAbandoned(this.tool, '', this.abandonedWaitMs));
    this.#overdueTimer = setTimeout(giveUp, this.abandonedWaitMs);
    void end.then(() => {
      clearTimeout(this.#overdueTimer);
      this.start();
    });
    step.track(this.#release());
    this.onWait('key');
    return true;
  }

  #makeAttempt(): void {
    const { call, index, tool, resolved, step, writes } = this.#scheduled;
    const job = this.#job;
    const permit = this.#permit;
    this.#attempt = new Attempt(this, {
      call,
      index,
      tool,
      policy: resolved.policy,
      driver: step.driver,
      timeoutMs: this.#bound('timeoutMs'),
      writes: writes || step.parent?.writes === true,
      facts: permit?.fence === undefined ? {} : { fence: permit.fence },
      isHiddenBody: job.options.isHiddenBody,
      stop: step.signals.at(-1),
      step,
      permit,
      parent: step.parent,
      ended: false,
    });
    const work = job.kind === 'body' ? job.body : job.verdict;
    this.#attempted = this.#attempt.run(this.#interceptions, work);
  }

  #release(): Promise<void> | void {
    const permit = this.#permit;
    this.#permit = undefined;
    return permit?.release();
  }

  #skip(message: string): void {
    this.#scheduled.conclude({ status: 'skipped', message });
  }

  /** A time of the policy's, or else the scheduler's. `Infinity` lifts it. */
  #bound(option: 'timeoutMs' | 'maxWaitMs'): number | undefined {
    const { resolved, step } = this.#scheduled;
    const ms = resolved.policy[option] ?? step.settings[option];
    return ms === Infinity ? undefined : ms;
  }
}
