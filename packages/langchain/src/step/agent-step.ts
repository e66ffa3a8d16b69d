import type { ToolCall, ToolMessage } from '@langchain/core/messages';
import type { Outcome } from '@parallel-tools/core';
import {
  Arrivals,
  restoreVerdict,
  type Footprint,
  type Obstacle,
} from '@parallel-tools/core/adapter';
import { Checkpoints } from '../compat/checkpoints.ts';
import type { Dispatch } from '../compat/dispatch.ts';
import { resultsById, type Turn } from '../reply/history.ts';
import { deferredRecord, finishedTasks } from '../resume/finished-calls.ts';
import { callMarks, isMarkedFailed, outcomeMark, restoredOrder } from '../resume/marks.ts';
import { findPause, type Pause } from '../resume/pause.ts';
import type { StepSetting } from './call-profile.ts';
import type { Answer, CallSite } from './call-site.ts';
import { errorMessage } from './results.ts';
import { ToolStep, type EndedCall, type StepEntry } from './tool-step.ts';
import { verdictOfGiven } from './verdicts.ts';

const LIST_IT_FIRST = 'List parallelToolsMiddleware() first in `middleware`.';
const REORDERED = `Other middleware has changed the order of the tool calls. ${LIST_IT_FIRST}`;
const ONE_TASK_AT_A_TIME =
  'With `maxConcurrency: 1`, LangGraph ends the run after the first tool call of a step. ' +
  'Use parallelToolsMiddleware({ limit: 1 }) instead.';

const EXCLUSIVE: Footprint = { concurrent: false, reads: [], writes: [] };

/** One call of the message. */
interface ListedCall {
  index: number;
  call: ToolCall;
  footprint: Footprint;
  /** The result that a person or middleware gave before the step. */
  given?: ToolMessage | undefined;
  /** Its result from before a resume, under `v2`. */
  finished?: ToolMessage | undefined;
  arrival?: { site: CallSite; admit: (answer: Promise<Answer>) => void; answer: Promise<Answer> };
  /** Whether LangGraph has its answer, or its question. */
  returned?: 'answer' | 'question';
}

export interface AgentStepOptions {
  dispatch: Dispatch;
  /** False if it is resumed, when `v2` dispatches only the calls that have not ended. */
  isFresh: boolean;
  /** Where the message's marks name it. */
  pause: Pause | undefined;
}

/** The calls of one message in `createAgent`, from their arrival at the middleware to their answer. */
export class AgentStep {
  readonly step: ToolStep;
  readonly #options: AgentStepOptions;
  readonly #calls: ListedCall[] = [];
  readonly #callsById = new Map<string | undefined, ListedCall[]>();
  readonly #arrivals: Arrivals;
  readonly #restored: Promise<void>;
  /** Why no call of this step can run. */
  readonly #problem: string | undefined;
  /** Whether LangGraph stores each call's writes as soon as that call returns. */
  readonly #isCheckpointed: boolean;
  #hasThrown = false;
  #batch: { entries: StepEntry[]; answers: Promise<Map<CallSite, Answer>> } | undefined;

  constructor(setting: StepSetting, turn: Turn, options: AgentStepOptions) {
    const given = resultsById(turn);
    const footprints = new Map(callMarks(turn.message).map((mark) => [mark.id, mark.footprint]));
    for (const call of turn.message.tool_calls ?? []) {
      this.#list(call, footprints.get(call.id ?? '')).given = given.get(call.id);
    }

    const { dispatch, isFresh, pause } = options;
    const { signal, sharesTask, awaitsCallbacks, maxConcurrency } = dispatch;
    const hasManyTasks = isFresh && !sharesTask && this.#calls.length - given.size > 1;
    if (restoredOrder(turn.message)) this.#problem = REORDERED;
    else if (hasManyTasks && maxConcurrency === 1) this.#problem = ONE_TASK_AT_A_TIME;

    this.step = new ToolStep(setting, { signal, pause });
    this.#options = options;
    this.#isCheckpointed = !sharesTask && Checkpoints.current() !== undefined;
    this.#arrivals = new Arrivals({
      count: this.#calls.length,
      isPatient: hasManyTasks && awaitsCallbacks,
      mustAllCome: isFresh || sharesTask,
      signal,
      isExpected: (index) => !this.#calls[index]!.given,
      footprintAt: (index) => this.#calls[index]!.footprint,
      admit: (index, obstacle) => this.#admit(this.#calls[index]!, obstacle),
      pass: (index) => this.#pass(this.#calls[index]!),
    });
    this.#restored = this.#restore(turn);
  }

  get dispatch(): Dispatch {
    return this.#options.dispatch;
  }

  get isOver(): boolean {
    return this.#calls.every((call) => call.returned ?? call.given ?? call.finished);
  }

  /** A call runs once. If outer middleware brings it again, it gets the same answer. */
  answer(call: Omit<CallSite, 'index'>): Promise<Answer> {
    const namesakes = this.#callsById.get(call.toolCall.id) ?? [this.#list(call.toolCall)];
    const listed = namesakes.find(({ arrival }) => !arrival) ?? namesakes.at(-1)!;
    // LangChain never sends an answered call, but a jump may, and the answer may be a rejection.
    if (listed.given) return Promise.resolve({ status: 'skipped', result: listed.given });
    if (!listed.arrival) {
      const { promise, resolve: admit, reject } = Promise.withResolvers<Answer>();
      const site = { ...call, index: listed.index };
      listed.arrival = { site, admit, answer: this.#return(listed, promise) };
      listed.footprint = site.profile.footprint ?? listed.footprint;
      this.#restored
        .then(() => {
          // In time travel a finished call runs again.
          this.step.state.set(listed.index, []);
          this.#arrivals.arrive(listed.index);
        })
        .catch(reject);
    }
    return listed.arrival.answer;
  }

  /** With the failures from before a resume, which only the marks on `results` still tell of. */
  async outcomes(results: readonly ToolMessage[]): Promise<Outcome[]> {
    this.#arrivals.end();
    const failed = new Map(results.filter(isMarkedFailed).map((one) => [one.tool_call_id, one]));
    return (await this.step.close()).map((outcome) => {
      const result = failed.get(outcome.call.id);
      if (!result || outcome.status === 'failed') return outcome;
      return { call: outcome.call, status: 'failed', error: new Error(result.text) };
    });
  }

  #list(call: ToolCall, footprint = EXCLUSIVE): ListedCall {
    const listed = { index: this.#calls.length, call, footprint };
    this.#calls.push(listed);
    this.#callsById.set(call.id, [...(this.#callsById.get(call.id) ?? []), listed]);
    return listed;
  }

  /** Finds out from the checkpoints what happened to this step before. */
  async #restore({ message }: Turn): Promise<void> {
    const { step } = this;
    const { isFresh, dispatch } = this.#options;
    const checkpoints = !isFresh && !dispatch.sharesTask && Checkpoints.current();
    step.pause ??= await findPause(message, step.setting.adapter.scheduler.store !== undefined);

    const stored =
      checkpoints && this.#calls.length > 1 && (await checkpoints.get(checkpoints.currentId));
    for (const [id, { result, writes, deferred }] of stored ? finishedTasks(stored) : []) {
      const listed = this.#callsById.get(id)?.[0];
      if (!listed || listed.arrival) continue;
      listed.finished = result;
      step.state.restore(listed.index, writes, deferred);
    }
  }

  #pass({ index, call, footprint, given, finished }: ListedCall): void {
    const ended = (finished && outcomeMark(finished)) ?? { status: 'ok' };
    this.#note({
      index,
      profile: { call: { id: call.id ?? '', name: call.name, args: call.args }, footprint },
      verdict: given ? verdictOfGiven(given) : restoreVerdict(ended, finished?.text ?? ''),
      isReported: !given || !this.#options.isFresh,
    });
  }

  #admit({ index, arrival }: ListedCall, obstacle: Obstacle | undefined): void {
    const { site, admit } = arrival!;
    if (this.#problem) return admit(this.#refuse(site, this.#problem));
    if (!obstacle) return admit(this.#enter(site));

    if ('missing' in obstacle) {
      const problem =
        `"${site.toolCall.name}" must wait for "${this.#calls[obstacle.missing]!.call.name}", ` +
        `which other middleware has delayed or answered. ${LIST_IT_FIRST}`;
      return admit(this.#refuse(site, problem));
    }
    this.#note({ index, profile: site.profile, verdict: obstacle, isReported: false });
    admit(
      Promise.resolve({ status: 'skipped', result: errorMessage(site.toolCall, obstacle.message) }),
    );
  }

  /** Only one call throws, as LangGraph buries several errors in one that names no cause. */
  async #refuse({ toolCall }: CallSite, problem: string): Promise<Answer> {
    if (this.#hasThrown) {
      return { status: 'skipped', result: errorMessage(toolCall, `Not run: ${problem}`) };
    }
    this.#hasThrown = true;
    throw new Error(problem);
  }

  #note(entry: EndedCall): void {
    if (this.#batch) this.#batch.entries.push(entry);
    else this.step.note(entry);
  }

  async #enter(site: CallSite): Promise<Answer> {
    const { step } = this;
    if (!this.dispatch.sharesTask) {
      const place = step.reserve(site.profile);
      return site.inContext(() => step.run(site, place));
    }
    const { entries, answers } = (this.#batch ??= this.#openBatch());
    entries.push(site);
    return (await answers).get(site)!;
  }

  /** Calls that share a task arrive in one tick. */
  #openBatch() {
    const entries: StepEntry[] = [];
    const answers = Promise.resolve().then(() => {
      this.#batch = undefined;
      return this.step.runTogether(entries);
    });
    return { entries, answers };
  }

  /** The last call to return brings the writes that the others have deferred, and ends the step. */
  async #return(listed: ListedCall, answered: Promise<Answer>): Promise<Answer> {
    try {
      const answer = await answered;
      listed.returned = 'answer';
      const task = listed.arrival!.site.graph;
      if (!task) return answer;

      const { state } = this.step;
      const isLast = !this.#calls.some((other) => this.#mayStillWrite(other));
      // Outer middleware may ask about a call that has not come.
      const mayStillPause = this.#isCheckpointed && !(isLast && this.isOver);
      let { result } = answer;
      if (!isLast || mayStillPause) result = state.defer(task.trialTask, listed.index, result);
      const toStore = mayStillPause ? state.sendFirstValues(task, listed.index) : [];
      if (toStore.length > 0) task.task.send([deferredRecord(toStore)]);
      if (isLast) result = state.complete(task.trialTask, listed.index, result, mayStillPause);
      return { ...answer, result };
    } finally {
      listed.returned ??= 'question';
      if (this.step.setting.adapter.scheduler.store && this.isOver) await this.step.close();
    }
  }

  #mayStillWrite({ arrival, returned, given, finished }: ListedCall): boolean {
    if (arrival) return returned !== 'answer';
    // Otherwise all tasks start at once, and a call that has not come is in other hands.
    const { awaitsCallbacks, maxConcurrency, sharesTask } = this.dispatch;
    return !given && !finished && !sharesTask && (awaitsCallbacks || maxConcurrency !== undefined);
  }
}
