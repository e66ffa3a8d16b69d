import type { BaseMessage } from '@langchain/core/messages';
import type { Outcome } from '@parallel-tools/core';
import {
  CallList,
  joinSignals,
  onAbort,
  restoreVerdict,
  type Place,
  type Step,
  type StoredOutcome,
  type Verdict,
} from '@parallel-tools/core/adapter';
import { Checkpoints } from '../compat/checkpoints.ts';
import { finishedRecord } from '../resume/finished-calls.ts';
import { pauseIdOf, type Pause } from '../resume/pause.ts';
import { failedRecord } from '../resume/retry.ts';
import { allOrPause, runAndSave, type SharedCall } from '../resume/saved-calls.ts';
import { StepState } from '../state/step-state.ts';
import type { CallProfile, StepSetting } from './call-profile.ts';
import type { CallSite, EarlyWork } from './call-site.ts';
import {
  messageIn,
  resultsIn,
  stateWritesOf,
  withWrites,
  writesOf,
  type Answer,
  type ToolResult,
} from '../reply/results.ts';
import { CallRun, type CallStep } from './run-call.ts';
import { outerCallSignal } from './stand-in.ts';
import { isPause } from './verdicts.ts';

/** A call that will not be run here. */
interface EndedCall {
  index: number;
  profile: Pick<CallProfile, 'call' | 'footprint'> & Partial<CallProfile>;
  verdict: Verdict;
  /** Whether it had its events before a resume. */
  isReported: boolean;
}

interface ToolStepOptions {
  signal?: AbortSignal | undefined;
  pause?: Pause | undefined;
  /** For a step that stands beside the real one, and so has no events, and stores and sees nothing. */
  silent?: boolean;
}

/** One step of core, for the calls of one message. They must be given to it in call order. */
export class ToolStep implements CallStep {
  readonly setting: StepSetting;
  readonly state = new StepState();
  readonly checkpoints: Checkpoints | undefined;
  readonly history: BaseMessage[];
  pause: Pause | undefined;
  readonly #signal: ReturnType<typeof joinSignals>;
  readonly #step: Step;
  readonly #isSilent: boolean | undefined;
  readonly #answers: Promise<Answer>[] = [];
  /** How each call takes its place. In a shared task, that waits until the calls before it have theirs. */
  readonly #turns = new CallList<() => void>((takePlace) => takePlace());
  #batch: { calls: SharedCall[]; answers: Promise<Answer[]> } | undefined;

  constructor(setting: StepSetting, { signal, pause, silent }: ToolStepOptions) {
    const { adapter, context, group, run, thread } = setting;
    this.setting = setting;
    this.history = [...setting.history];
    this.pause = pause;
    this.#isSilent = silent;
    this.#signal = joinSignals([signal, outerCallSignal()]);
    this.#step = adapter.step({ signal: this.#signal.signal, context, group, run, thread, silent });
    this.#step.setStreaming(silent === true);
    this.checkpoints = silent ? undefined : Checkpoints.current();
    onAbort(this.#signal.signal, () => void this.#keepFinished());
  }

  note(ended: EndedCall): void {
    this.#turns.add(() => this.#placeEnded(ended));
    if (!this.#batch) this.#turns.reserveThrough();
  }

  reserve({ call, tool, fallback, footprint }: CallProfile): Place {
    return this.#step.reserve(call, tool, fallback, footprint);
  }

  async run(site: CallSite, place: Place): Promise<Answer> {
    const run = new CallRun(this, site);
    const early = site.early && (await this.#endOf(site.early));
    const answer = site
      .inContext(() => run.answer(place, early))
      .catch((error) => (isPause(error) ? Promise.reject(error) : this.fail(error)))
      .then((answer) => {
        // An answer would be checkpointed, and a resume would then not run the call.
        const wasStopped = answer.status === 'aborted' || answer.status === 'skipped';
        if (wasStopped) this.#signal.signal.throwIfAborted();
        return { ...answer, storable: this.#storable(site, answer.result) };
      });
    this.#answers.push(answer);
    return answer;
  }

  /** Ends the run with a call's error. */
  async fail(error: unknown): Promise<never> {
    if (this.pause?.isBehind === false && !this.#signal.signal.aborted) {
      // Without the record, a resume counts as that of a pause, and runs its calls only once.
      await this.checkpoints?.keep(failedRecord(this.pause)).catch(() => {});
    }
    throw error;
  }

  /** Runs a call together with those that share its graph task, which all come in one tick. */
  async runShared(site: CallSite): Promise<Answer> {
    const calls = this.#batch?.calls ?? [];
    this.#batch ??= { calls, answers: Promise.resolve().then(() => this.#runBatch(calls)) };
    const position = calls.push(this.#share(site, calls)) - 1;
    return (await this.#batch.answers)[position]!;
  }

  /** Also waits for a store to take the step's records. */
  close(): Promise<Outcome[]> {
    return this.#step.close({ discard: this.#isSilent }).finally(this.#signal.release);
  }

  /** Stores the results of a step that has been stopped, for the run that a new message starts. */
  async #keepFinished(): Promise<void> {
    const finished = (await Promise.allSettled(this.#answers.splice(0)))
      .filter((answer) => answer.status === 'fulfilled')
      .map(({ value }) => writesOf(value.storable ?? value.result));
    // Without the record, that run only says that these calls may have taken effect.
    if (finished.length > 0) await this.checkpoints?.keep(finishedRecord(finished)).catch(() => {});
  }

  #storable({ task }: CallSite, result: ToolResult): ToolResult | undefined {
    if (!task || !this.checkpoints) return undefined;
    const writes = writesOf(result);
    const tracked = writes.filter((write) => !this.state.isUntracked(task, write));
    return tracked.length < writes.length ? withWrites(result, tracked) : undefined;
  }

  async #endOf(early: EarlyWork) {
    const { signal } = this.#signal;
    const stop = onAbort(signal, () => early.abort(signal.reason));
    return early.ended.finally(stop);
  }

  #placeEnded({ index, profile, verdict, isReported }: EndedCall): void {
    const { call, tool, fallback, footprint } = profile;
    if (isReported) return this.#step.restore({ ...verdict, call }, tool, fallback, footprint);
    const pause = this.pause?.isBehind ? pauseIdOf(this.pause, index) : undefined;
    this.#step.reserve(call, tool, fallback, footprint).settle(verdict, { pause });
  }

  async #runBatch(calls: readonly SharedCall[]): Promise<Answer[]> {
    this.#batch = undefined;
    const isSaved = calls.length > 1 && this.checkpoints;
    try {
      return await (isSaved ? runAndSave(calls) : allOrPause(calls.map((call) => call.run())));
    } catch (error) {
      await this.#keepFinished();
      throw error;
    }
  }

  /** The last call of a batch also takes the places of the ended calls behind it. */
  #share(site: CallSite, batch: readonly SharedCall[]): SharedCall {
    const { index, profile, toolCall } = site;
    let place: Place | undefined;
    let takePlace = (): unknown => (place = this.reserve(profile));
    const turn = this.#turns.add(() => takePlace());
    const reserve = () => this.#turns.reserveThrough(batch.at(-1) === shared ? Infinity : turn);

    const replay = (answer: Answer) => {
      const { result } = answer;
      const text = messageIn(result, toolCall)?.text ?? '';
      const verdict = restoreVerdict(answer as StoredOutcome, text, result);
      this.#answers.push(Promise.resolve(answer));
      this.state.set(index, stateWritesOf(result));
      this.history.push(...resultsIn(writesOf(result)));
      takePlace = () => this.#placeEnded({ index, profile, verdict, isReported: true });
      if (place) place.settle(verdict);
      else reserve();
    };
    const run = () => {
      reserve();
      return this.run(site, place!);
    };
    const shared: SharedCall = { id: profile.call.id, reserve, replay, run };
    return shared;
  }
}
