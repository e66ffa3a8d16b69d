import type { BaseMessage, ToolCall } from '@langchain/core/messages';
import { Command, getConfig, isParentCommand } from '@langchain/langgraph';
import { outcomeText, ToolTimeoutError, type Outcome } from '@parallel-tools/core';
import {
  keepKeysUntil,
  runJudged,
  storeOutcome,
  type Place,
  type RunOptions,
  type Verdict,
} from '@parallel-tools/core/adapter';
import { MiddlewareError, ToolInvocationError } from 'langchain';
import { FrameworkChangedError } from '../compat/changed.ts';
import type { Checkpoints } from '../compat/checkpoints.ts';
import { withConfig } from '../compat/task-config.ts';
import { pauseIdOf, type Pause } from '../resume/pause.ts';
import {
  decodeResult,
  encodeResult,
  isStoredResult,
  type StoredResult,
} from '../resume/stored-result.ts';
import { CallState } from '../state/call-state.ts';
import { nameUpdate, withoutKnownUpdate } from '../state/once-updates.ts';
import type { StepState } from '../state/step-state.ts';
import { describes, profileCall, type StepSetting } from './call-profile.ts';
import type { CallSite } from './call-site.ts';
import {
  errorMessage,
  messageIn,
  stateWritesOf,
  withRealMessages,
  type Answer,
  type ToolResult,
} from '../reply/results.ts';
import { returnedValue, standInFor, type Invoke } from './stand-in.ts';
import { isPause, verdictOfError, verdictOfErrorResult } from './verdicts.ts';

type Ended = PromiseSettledResult<ToolResult>;

/** What a call needs of its step. */
export interface CallStep {
  setting: StepSetting;
  state: StepState;
  pause: Pause | undefined;
  checkpoints: Checkpoints | undefined;
  /** The thread's messages, and the results of this step so far. */
  history: BaseMessage[];
}

/** One call, from its place to its answer. */
export class CallRun {
  readonly #step: CallStep;
  readonly #site: CallSite;
  /** That of the task in which `interrupt()` must find the call's answers. */
  readonly #configurable = getConfig()?.configurable ?? {};
  readonly #unfinished = new Set<Promise<unknown>>();
  readonly #state: CallState | undefined;
  /** What the tool gave while the model was streaming, until it is handed over. */
  #early: Ended | undefined;
  /** How the last attempt went, if not well. Middleware may have turned that into any message. */
  #lastAttempt: { verdict: Verdict; error?: unknown } | undefined;
  /** The outcome of an earlier call with its `once` key, where that has answered for the tool. */
  #replayed: Outcome | undefined;
  #toolResult: ToolResult | undefined;
  #hasStarted = false;

  constructor(step: CallStep, site: CallSite) {
    this.#step = step;
    this.#site = site;
    this.#state = site.task && new CallState(step.state, site.task, site.index);
  }

  /**
   * Runs the call when its place allows. A tool's failure is an answer. It rejects only with what
   * LangGraph must see: a pause, or an error of the user's middleware.
   */
  async answer(place: Place, early?: Ended): Promise<Answer> {
    this.#early = early;
    const { toolCall, profile, describeError, early: work } = this.#site;
    const options = {
      invalid: profile.rejection,
      withoutOnce: profile.hasOnce && profile.tool !== undefined,
      ranAs: early && work?.place,
      withoutLimits: early !== undefined,
    };
    const configurable = this.#state?.configurable(this.#configurable) ?? this.#configurable;
    const { outcome, ended, replay } = await withConfig({ ...getConfig(), configurable }, () =>
      this.#runIn(place, 'call', options, (signal) => this.#invoke(signal)),
    );
    // The timeout of an early call is ours, though it comes in the place of the tool's error.
    const timeout =
      early?.status === 'rejected' && early.reason instanceof ToolTimeoutError && early.reason;
    if (ended?.status === 'rejected' && ended.reason !== timeout && this.#isForGraph(ended.reason))
      throw ended.reason;

    const errorOf = (error: unknown) => errorMessage(toolCall, describeError(error));
    const given = ended && (ended.status === 'fulfilled' ? ended.value : errorOf(ended.reason));
    const result = this.#withSent(
      given ??
        replay ??
        (outcome.status === 'failed'
          ? errorOf(outcome.error)
          : errorMessage(toolCall, outcomeText(outcome))),
    );
    this.#publish(result);
    return { ...storeOutcome(outcome), result };
  }

  /** Runs the whole call in its place, or only the tool in a place inside that. */
  async #runIn(place: Place, part: 'call' | 'tool', options: RunOptions, work: Invoke) {
    const { toolCall, profile, index } = this.#site;
    const { pause } = this.#step;
    const pauseId = pause && pauseIdOf(pause, index, part);
    const takesOnce = profile.hasOnce && !options.withoutOnce;

    const body = async ({ signal }: { signal: AbortSignal }) => {
      const result = await work(signal);
      return takesOnce ? nameUpdate(result, this.#step) : result;
    };
    const judge = (ended: Ended): Verdict => {
      // LangChain may have given up on a tool that still runs, and still needs its write keys.
      if (this.#unfinished.size > 0) keepKeysUntil(Promise.allSettled(this.#unfinished));
      if (ended.status === 'rejected' && isPause(ended.reason)) place.hold(pauseId);
      else if (part === 'call' && !place.outcome)
        this.#publish(ended.status === 'fulfilled' && ended.value);
      const verdict = this.#verdictOf(ended);
      return verdict.status === this.#replayed?.status
        ? { ...this.#replayed, ...verdict }
        : verdict;
    };
    const decode = (stored: StoredResult) => {
      const result = decodeResult(stored, toolCall);
      if (part === 'call') this.#publish(result);
      return result;
    };

    const { outcome, ended, replayedCause } = await runJudged(place, body, judge, {
      ...options,
      pause: pause?.isBehind ? pauseId : undefined,
      resultOf: (result: ToolResult) => returnedValue(this.#toolResult ?? result, this.#site),
      isHiddenBody: ([, runtime]) => Object(runtime).toolCall?.id === toolCall.id,
      encode: (result: ToolResult) => encodeResult(result, toolCall),
      decode,
    });
    const failure = isStoredResult(replayedCause) ? decode(replayedCause) : undefined;
    const value = outcome.status === 'ok' ? (outcome.value as ToolResult) : failure;
    const replay =
      value && !ended ? await withoutKnownUpdate(value, toolCall, this.#step) : undefined;
    return { outcome, ended, replay };
  }

  /** Runs the later middleware, and through it the tool. */
  async #invoke(signal: AbortSignal): Promise<ToolResult> {
    const { toolCall, profile, invoke } = this.#site;
    const state = this.#state;
    const standIn =
      profile.tool &&
      standInFor(profile.tool, {
        changes: state?.changes,
        onStart: () => (this.#hasStarted = true),
        onWork: (work) => {
          const forget = () => this.#unfinished.delete(work);
          this.#unfinished.add(work);
          work.then(forget, forget);
        },
        attempt: (call, invokeTool) => this.#attempt(call, signal, invokeTool),
      });

    const result = await this.#resultOf(invoke(standIn, signal, state?.changes));
    // A tool that middleware supplies is out of our reach, and has seen the state of before the step.
    const problem = state?.problemWith(result, standIn !== undefined);
    return problem ? errorMessage(toolCall, problem) : result;
  }

  async #attempt(call: ToolCall, signal: AbortSignal, invoke: Invoke): Promise<ToolResult> {
    this.#lastAttempt = this.#toolResult = undefined;
    try {
      return await this.#startTool(call, signal, invoke);
    } catch (error) {
      this.#lastAttempt ??= {
        verdict: verdictOfError(error, this.#site.profile.tool, this.#hasStarted),
        error,
      };
      throw error;
    }
  }

  /**
   * Only here is it known that the call has passed the later middleware, and with what arguments.
   * So its `once` key, and the new keys of an edited call, are taken here, in a nested step.
   */
  async #startTool(call: ToolCall, signal: AbortSignal, invokeTool: Invoke): Promise<ToolResult> {
    const { profile } = this.#site;
    // Middleware may also invoke the tool itself, with bare arguments.
    const isEdited = call.type === 'tool_call' && !describes(profile, call);
    const early = this.#early;
    this.#early = undefined;
    if (early && !isEdited) return (this.#toolResult = unwrap(early));
    const invoke: Invoke = async (own) => (this.#toolResult = await invokeTool(own));

    const actual = isEdited ? profileCall(this.#step.setting, call, profile.tool) : profile;
    const hasNewKeys = JSON.stringify(actual.footprint) !== JSON.stringify(profile.footprint);
    if (!hasNewKeys && !actual.hasOnce && !early) return invoke(signal);

    const { adapter, context } = this.#step.setting;
    const step = adapter.scheduler.step({ signal, context, silent: true });
    const place = step.reserve(actual.call, actual.tool, actual.fallback, actual.footprint);
    // An edited call that had started early is a second start for its tool's limit and rate.
    const options = { withoutLimits: !early };
    const { outcome, ended, replay } = await this.#runIn(place, 'tool', options, (own) =>
      this.#resultOf(invoke(own)),
    );
    await step.close();
    if (ended) return unwrap(ended);

    if (outcome.replayed) this.#replayed = outcome;
    if (replay) return replay;
    if (outcome.status === 'failed') throw outcome.error;
    this.#lastAttempt = { verdict: outcome as Verdict };
    return errorMessage(this.#site.toolCall, outcomeText(outcome));
  }

  #verdictOf(ended: Ended): Verdict {
    const { toolCall, profile } = this.#site;
    if (ended.status === 'rejected')
      return verdictOfError(ended.reason, profile.tool, this.#hasStarted);
    const message = messageIn(ended.value, toolCall);
    if (message?.status !== 'error') return { status: 'ok', value: ended.value };
    const verdict = verdictOfErrorResult(
      message,
      profile.tool,
      encodeResult(ended.value, toolCall),
    );
    return verdict.status === 'denied' ? verdict : (this.#lastAttempt?.verdict ?? verdict);
  }

  #isForGraph(error: unknown): boolean {
    // One that came out of the tool is a sub-agent's, and so an ordinary failure.
    const isMiddlewares = MiddlewareError.isInstance(error) && error !== this.#lastAttempt?.error;
    const isRethrown = this.#step.setting.rethrows && !(error instanceof ToolInvocationError);
    return isPause(error) || isMiddlewares || isRethrown || error instanceof FrameworkChangedError;
  }

  /** The result in one form, however the tool or middleware has given it. */
  async #resultOf(work: Promise<ToolResult>): Promise<ToolResult> {
    return this.#withSent(withRealMessages(await work.catch(commandOfInnerGraph)));
  }

  #withSent(result: ToolResult): ToolResult {
    return this.#state?.withSent(result) ?? result;
  }

  /** Shows later calls what this one wrote. They start as soon as it has its outcome. */
  #publish(result: ToolResult | false): void {
    const writes = result ? stateWritesOf(result) : [...(this.#state?.sent ?? [])];
    this.#step.state.set(this.#site.index, writes);
    const message = result && messageIn(result, this.#site.toolCall);
    if (message) this.#step.history.push(message);
  }
}

function unwrap(ended: Ended): ToolResult {
  if (ended.status === 'rejected') throw ended.reason;
  return ended.value;
}

/** A graph inside the tool addresses ours, which is what a returned command does. */
function commandOfInnerGraph(error: unknown): Command {
  if (!isParentCommand(error)) throw error;
  const { update, goto } = error.command;
  return new Command({ update, goto });
}
