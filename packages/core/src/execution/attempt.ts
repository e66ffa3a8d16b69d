import { ToolStoreError, ToolTimeoutError, ToolValidationError } from '../types/errors.ts';
import type { Verdict } from '../types/outcome.ts';
import { callSafely } from '../util/call-safely.ts';
import {
  type Body,
  controllerOf,
  invoke,
  noteInnerError,
  type RunningCall,
} from './running-call.ts';

/** How an attempt ends: with a verdict, or paused from inside its body. */
export type Result = Verdict | { status: 'held'; needsDecision: true };

/**
 * Stands around a body. It calls `next` at most once, or answers in its place, and never rejects.
 * `next` gives `undefined` if the call has ended meanwhile, so that nothing started.
 */
export type Around = (
  next: () => Promise<Result | undefined>,
  attempt: Attempt,
) => Promise<Result | undefined>;

/** What an interceptor has given for the call, if anything. */
type Layer = { readonly around?: Around } | undefined;

/** The call that an attempt is for. */
export interface AttemptOwner {
  /** Told that the body is about to start. False if the call no longer wants that. */
  onStart(): boolean;
  /** The body has run out of time. */
  onLose(error: Error): void;
  /** What the body gave, or an interceptor in its place. `undefined` if nothing started. */
  onResult(result: Result | undefined): void;
  /** The body has ended, and its pending work too. Without any, this comes before `onResult`. */
  onEnd(): void;
  /** Whether a value that the body returned reports a failure. */
  isFailure(value: unknown): boolean;
}

/** One try at a body: its signal, its timeout, and its end, which may come after its outcome. */
export class Attempt {
  readonly running: RunningCall;
  /** Whether the body has been called. */
  started = false;
  /** Whether the body ended by saying, itself, that it changed nothing. */
  changedNothing = false;
  /** What the body called its pause. */
  pause: string | undefined;

  readonly #owner: AttemptOwner;
  /** A result that was given while the body ran, and stands for whatever that gives. */
  #given: Result | undefined;
  #bodyResult: Result | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(owner: AttemptOwner, running: RunningCall) {
    this.#owner = owner;
    this.running = running;
  }

  /** Runs a body, or gives a verdict, inside the layers, the first outermost. Never rejects. */
  run(layers: readonly Layer[], work: Body | Verdict): Promise<void> {
    return this.#runFrom(0, layers, work).then((result) => {
      this.#endWhenSettled();
      this.#owner.onResult(result);
    });
  }

  hold(pause: string | undefined): void {
    this.pause = pause ?? this.pause;
    this.#given ??= { status: 'held', needsDecision: true };
  }

  /** Fixes the result of a body that still runs, and returns it. */
  finish(verdict: Verdict): Result {
    // A replay was judged when it first ran.
    return (this.#given = verdict.replayed ? verdict : this.#judge(verdict));
  }

  /** Fires the signal as part of the body, so that a step which a listener opens is nested in it. */
  interrupt(reason: unknown): void {
    void invoke(this.running, () => controllerOf(this.running).abort(reason));
  }

  /** Starts the call's timeout. An interceptor does so early if it waits for the user's code. */
  startTimer(): void {
    const { call, timeoutMs } = this.running;
    if (timeoutMs === undefined || this.#timer !== undefined) return;
    this.#timer = setTimeout(() => {
      // A body that has ended in time keeps its result, however long an interceptor then takes.
      if (this.#bodyResult) this.#owner.onResult(this.#bodyResult);
      else this.#owner.onLose(new ToolTimeoutError(call.name, timeoutMs));
    }, timeoutMs);
  }

  stopTimer(): void {
    clearTimeout(this.#timer);
  }

  #runFrom(index: number, layers: readonly Layer[], work: Body | Verdict): ReturnType<Around> {
    const next = (): ReturnType<Around> => this.#runFrom(index + 1, layers, work);
    if (index < layers.length) return layers[index]?.around?.(next, this) ?? next();
    return typeof work === 'function' ? this.#runBody(work) : Promise.resolve(work);
  }

  #runBody(body: Body): Promise<Result | undefined> {
    if (!this.#owner.onStart()) return Promise.resolve(undefined);
    this.started = true;
    this.startTimer();
    const end = (verdict: Verdict): Result =>
      (this.#bodyResult = this.#given ?? this.#judge(verdict));
    return invoke(this.running, body).then(
      (value) => end({ status: 'ok', value }),
      (error: unknown) => end({ status: 'failed', error }),
    );
  }

  #endWhenSettled(): void {
    const { running } = this;
    if (running.pendingWork?.size) {
      void Promise.all(running.pendingWork).then(() => this.#endWhenSettled());
    } else {
      running.ended = true;
      running.permit = running.step = running.isHiddenBody = undefined;
      this.#owner.onEnd();
    }
  }

  #judge(verdict: Verdict): Verdict {
    if (verdict.status === 'ok' && this.#owner.isFailure(verdict.value)) {
      return { ...verdict, reportsFailure: true };
    }
    if (verdict.status === 'invalid') this.changedNothing = true;
    if (verdict.status !== 'failed') return verdict;

    const { error } = verdict;
    const { innerErrors, parent } = this.running;
    noteInnerError(parent, error);
    // Even `instanceof` throws on a revoked proxy, and the call still needs its outcome.
    const message = callSafely(validationMessage, error) as string | undefined;
    const claimsNoEffect = message !== undefined || callSafely(hasNoEffect, error) === true;
    this.changedNothing = claimsNoEffect && !innerErrors?.has(error as object);
    return message === undefined ? verdict : { status: 'invalid', message };
  }
}

function validationMessage(error: unknown): string | undefined {
  return error instanceof ToolValidationError ? error.message : undefined;
}

/** A store's error is always that of some other call. */
function hasNoEffect(error: unknown): boolean {
  return (error as { effect?: unknown }).effect === 'none' && !(error instanceof ToolStoreError);
}
