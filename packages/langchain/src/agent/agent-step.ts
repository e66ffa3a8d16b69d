import type { ToolMessage } from '@langchain/core/messages';
import type { Outcome } from '@parallel-tools/core';
import { Arrivals, restoreVerdict, type Obstacle } from '@parallel-tools/core/adapter';
import type { Checkpoints } from '../compat/checkpoints.ts';
import { refuseStep, type Dispatch } from '../compat/dispatch.ts';
import {
  EXCLUSIVE,
  hasSwappedConflict,
  inModelOrder,
  isReordered,
  type OrderedCall,
} from '../reply/call-order.ts';
import { resultsById, type Turn } from '../reply/history.ts';
import { outcomeOf } from '../reply/marks.ts';
import { errorMessage, isForOwnGraph, type Answer } from '../reply/results.ts';
import { finishedTasks } from '../resume/finished-calls.ts';
import { findPause, type Pause } from '../resume/pause.ts';
import { unlessRetried } from '../resume/retry.ts';
import { mergeForParent } from '../state/parent-commands.ts';
import type { StepSetting } from '../step/call-profile.ts';
import type { CallSite, EarlyWork } from '../step/call-site.ts';
import { ToolStep } from '../step/tool-step.ts';
import { verdictOfGiven } from '../step/verdicts.ts';

const DELAYED =
  'which other middleware has delayed or answered. List parallelToolsMiddleware() first in `middleware`.';
const HELD_BACK =
  'which an approval has moved behind it, and which `maxConcurrency` keeps from starting. Use ' +
  '`limit` in place of `maxConcurrency`, or createAgent(withParallelTools(params)).';
const ONE_TASK_AT_A_TIME =
  'With `maxConcurrency: 1`, LangGraph ends the run after the first tool call of a step. ' +
  'Give parallel-tools the option { limit: 1 } instead.';

/** One call of the message. */
interface ListedCall extends OrderedCall {
  /** Its position in the model's order. */
  index: number;
  /** The result that a person or middleware gave before the step. */
  given?: ToolMessage | undefined;
  /** Its result from before a resume, under `v2`. */
  finished?: ToolMessage | undefined;
  arrival?: { site: CallSite; admit: (answer: Promise<Answer>) => void; answer: Promise<Answer> };
  /** Its answer from the moment that it has its turn, before any change for LangGraph's sake. */
  admitted?: Promise<Answer>;
  /** Whether LangGraph has its answer, or its question. */
  returned?: 'answer' | 'question' | undefined;
}

interface AgentStepOptions {
  dispatch: Dispatch;
  /** Where the message's marks name it. */
  pause: Pause | undefined;
  /** The work that began while the model was streaming, by call id. */
  early: Map<string | undefined, EarlyWork> | undefined;
  /** False for a tool whose calls LangChain answers without asking us. */
  isHooked: (name: string) => boolean;
}

/** The calls of one message in `createAgent`, from their arrival at the middleware to their answer. */
export class AgentStep extends ToolStep {
  readonly dispatch: Dispatch;
  readonly early: AgentStepOptions['early'];
  readonly #calls: ListedCall[] = [];
  readonly #callsById = new Map<string | undefined, ListedCall[]>();
  readonly #arrivals: Arrivals;
  readonly #restored: Promise<void>;
  /** How many calls have arrived and not had their turn. Each takes one of `maxConcurrency`. */
  #waiting = 0;
  #isFinished = false;

  constructor(setting: StepSetting, turn: Turn, options: AgentStepOptions) {
    const { dispatch, pause, early, isHooked } = options;
    const { signal, sharesTask, awaitsCallbacks, isResumed } = dispatch;
    super(setting, { signal, pause });
    this.dispatch = dispatch;
    this.early = early;
    const given = resultsById(turn);
    for (const ordered of inModelOrder(turn.message)) {
      const { id, name } = ordered.call;
      Object.assign(this.#list(ordered), {
        given: given.get(id),
        returned: isHooked(name) ? undefined : 'answer',
      });
    }

    const reordered = isReordered(this.#calls);
    const mayComeLate = reordered || (awaitsCallbacks && !sharesTask && !isResumed);
    const isFull = () => this.#isFull;
    this.#arrivals = new Arrivals({
      count: this.#calls.length,
      get isPatient() {
        return mayComeLate && !isFull();
      },
      mustAllCome: reordered || sharesTask || !isResumed,
      signal,
      isExpected: (index) => !isOver(this.#calls[index]!),
      footprintAt: (index) => this.#calls[index]!.footprint,
      admit: (index, obstacle) => this.#admit(this.#calls[index]!, obstacle),
      pass: (index) => this.#pass(this.#calls[index]!),
    });
    this.#restored = this.#restore(turn);
  }

  /** The thread's checkpoints, if LangGraph stores each call's writes as soon as that call returns. */
  get #checkpointsByCall(): Checkpoints | undefined {
    return this.dispatch.sharesTask ? undefined : this.checkpoints;
  }

  get isOver(): boolean {
    return this.#calls.every(isOver);
  }

  /** Whether LangGraph will start no further task until one of the waiting calls returns. */
  get #isFull(): boolean {
    return !this.dispatch.sharesTask && this.#waiting >= (this.dispatch.maxConcurrency ?? Infinity);
  }

  /** A call runs once. If outer middleware brings it again, it gets the same answer. */
  answer(call: Omit<CallSite, 'index'>): Promise<Answer> {
    const namesakes = this.#callsById.get(call.toolCall.id) ?? [
      this.#list({ call: call.toolCall, position: this.#calls.length, footprint: EXCLUSIVE }),
    ];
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
          this.state.set(listed.index, []);
          this.#waiting++;
          this.#arrivals.arrive(listed.index);
        })
        .catch(reject);
    }
    return listed.arrival.answer;
  }

  /** Ends the step. Only the first time does it give the outcomes, with those from before a resume. */
  async finish(): Promise<Outcome[]> {
    if (this.#isFinished) return [];
    this.#isFinished = true;
    this.#arrivals.end();
    return this.close();
  }

  /** Waits for the calls that run. */
  async hasFailed(): Promise<boolean> {
    const before = this.#calls.flatMap(({ finished }) => (finished ? outcomeOf(finished) : []));
    return [...before, ...(await this.#answers())].some(({ status }) => status === 'failed');
  }

  /** The answers of the calls that have had their turn, in call order. Waits for those that run. */
  async #answers(): Promise<Answer[]> {
    const ended = await Promise.allSettled(this.#calls.flatMap(({ admitted }) => admitted ?? []));
    return ended.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
  }

  #list(ordered: OrderedCall): ListedCall {
    const { call } = ordered;
    const listed = { ...ordered, index: this.#calls.length };
    this.#calls.push(listed);
    this.#callsById.set(call.id, [...(this.#callsById.get(call.id) ?? []), listed]);
    return listed;
  }

  /** Finds out from the checkpoints what happened to this step before. */
  async #restore(turn: Turn): Promise<void> {
    const checkpoints = this.dispatch.isResumed && this.#checkpointsByCall;
    this.pause = await unlessRetried(this.pause ?? (await findPause(turn)));

    const stored =
      checkpoints && this.#calls.length > 1 && (await checkpoints.get(checkpoints.currentId));
    for (const [id, { result, writes, deferred }] of stored ? finishedTasks(stored) : []) {
      const listed = this.#callsById.get(id)?.[0];
      if (!listed || listed.arrival) continue;
      listed.finished = result;
      this.history.push(result);
      this.state.restore(listed.index, writes, deferred);
    }
  }

  #pass({ index, call, footprint, given, finished }: ListedCall): void {
    const ended = finished ? outcomeOf(finished) : { status: 'ok' as const };
    this.note({
      index,
      profile: { call: { id: call.id ?? '', name: call.name, args: call.args }, footprint },
      verdict: given ? verdictOfGiven(given) : restoreVerdict(ended, finished?.text ?? ''),
      isReported: !given || this.dispatch.isResumed,
    });
  }

  #admit(listed: ListedCall, obstacle: Obstacle | undefined): void {
    const { site, admit } = listed.arrival!;
    const problem = this.#problemFor(site, obstacle);
    this.#waiting--;
    if (problem) return admit(refuseStep(this.dispatch, new Error(problem)));
    if (!obstacle || 'missing' in obstacle) return admit((listed.admitted = this.#enter(site)));

    this.note({
      index: listed.index,
      profile: site.profile,
      verdict: obstacle,
      isReported: false,
    });
    admit(
      Promise.resolve({ status: 'skipped', result: errorMessage(site.toolCall, obstacle.message) }),
    );
  }

  #problemFor({ toolCall }: CallSite, obstacle: Obstacle | undefined): string | undefined {
    const { maxConcurrency, sharesTask, isResumed } = this.dispatch;
    if (maxConcurrency === 1 && !sharesTask && !isResumed) {
      if (this.#calls.filter(({ given }) => !given).length > 1) return ONE_TASK_AT_A_TIME;
    }
    if (!obstacle || !('missing' in obstacle)) return undefined;
    const cause = maxConcurrency && isReordered(this.#calls) ? HELD_BACK : DELAYED;
    return `"${toolCall.name}" must wait for "${this.#calls[obstacle.missing]!.call.name}", ${cause}`;
  }

  async #enter(site: CallSite): Promise<Answer> {
    if (this.dispatch.sharesTask) return this.runShared(site);
    const place = this.reserve(site.profile);
    return site.inContext(() => this.run(site, place));
  }

  /** The last call to return brings the writes that the others have deferred, and ends the step. */
  async #return(listed: ListedCall, answered: Promise<Answer>): Promise<Answer> {
    try {
      const answer = await answered;
      const { task } = listed.arrival!.site;
      const { state } = this;
      let { result } = answer;
      if (task && !isForOwnGraph(result)) {
        const results = (await this.#answers()).map((each) => each.result);
        const calls = this.#calls.map(({ call }) => call);
        result = mergeForParent(task, calls, results) ?? result;
      }
      listed.returned = 'answer';
      if (!task) return answer;

      // Not sooner, since only a call's arrival shows what a person's edit has made it touch.
      state.defersAll ??= hasSwappedConflict(this.#calls);
      const isLast = !this.#calls.some((other) => this.#mayStillWrite(other));
      // Outer middleware may ask about a call that has not come.
      const mayStillPause = !!this.#checkpointsByCall && !(isLast && this.isOver);
      const ending = { isLast, mayStillPause, endsRun: this.#calls.at(-1)!.endsRun };
      return { ...answer, result: state.handOver(task, listed.index, result, ending) };
    } finally {
      listed.returned ??= 'question';
      if (this.isOver) await this.close();
    }
  }

  #mayStillWrite(listed: ListedCall): boolean {
    if (listed.arrival) return listed.returned !== 'answer';
    // Otherwise all tasks start at once, and a call that has not come is in other hands.
    const { awaitsCallbacks, maxConcurrency, sharesTask } = this.dispatch;
    return !isOver(listed) && !sharesTask && (awaitsCallbacks || maxConcurrency !== undefined);
  }
}

const isOver = ({ returned, given, finished }: ListedCall): boolean =>
  !!(returned ?? given ?? finished);
