// A lone call asks through the task of the node that runs it, and that node may go on to ask too.
// LangGraph would give it the call's answer in two ways, which this file closes:
// - It matches answers and subgraphs by position, and a call that is replayed uses up no position.
// - A subgraph only copies an answer that has no id, which leaves it for the next question.
import { getConfig, INTERRUPT, isGraphInterrupt } from '@langchain/langgraph';
import { outcomeText, type Scheduler } from '@parallel-tools/core';
import { Checkpoints } from '../compat/checkpoints.ts';
import { takeResumeValues } from '../compat/interrupts.ts';
import {
  dropUnnamedAnswer,
  hasUnnamedAnswer,
  isAsking,
  progressOf,
  skipChildren,
  type Progress,
} from '../compat/task-config.ts';
import { FORMAT_VERSION } from '../reply/marks.ts';
import { pauseIdOf, type Pause } from './pause.ts';
import { recordsIn, writtenTo } from './records.ts';

const ASKED = '__parallel_tools_asked';

export class LoneCall {
  readonly #configurable = getConfig().configurable!;
  readonly #checkpoints = Checkpoints.current()!;
  readonly #before = progressOf(this.#configurable);
  readonly #scheduler: Scheduler;
  readonly #name: string;
  readonly #isResumed: boolean;
  readonly #hasOnce: boolean;
  #hasRun = false;

  constructor(scheduler: Scheduler, pause: Pause, index: number, hasOnce: boolean) {
    this.#scheduler = scheduler;
    this.#name = pauseIdOf(pause, index, 'answers');
    this.#isResumed = pause.isBehind;
    this.#hasOnce = hasOnce;
  }

  /** Call it inside the call, once the tool has returned or failed. */
  async onEnd(): Promise<void> {
    const used = progressOf(this.#configurable).map((count, kind) => count - this.#before[kind]!);
    // The replay of a `once` call looks like a run that has used nothing.
    this.#hasRun = !this.#hasOnce || used.some(Boolean);
    const mayBeReplayed = this.#isResumed || this.#hasOnce;
    if (mayBeReplayed && used.some(Boolean)) await this.#agreeOn(used as Progress);
  }

  /** Notes which of the task's questions come from the call's own subgraphs. */
  async onPause(pause: unknown): Promise<void> {
    if (!isGraphInterrupt(pause) || isAsking(this.#configurable)) return;
    const questions = pause.interrupts.map(({ id }) => id);
    await this.#checkpoints.keep([ASKED, { version: FORMAT_VERSION, call: this.#name, questions }]);
  }

  /** Once the call has its answer, leaves the task as if the call had used up all that was meant for it. */
  async leaveTask(): Promise<void> {
    if (this.#isResumed && !this.#hasRun) {
      const [questions, subgraphs, tasks] = await this.#agreeOn([0, 0, 0]);
      takeResumeValues(questions);
      skipChildren(this.#configurable, subgraphs, tasks);
    }
    if (hasUnnamedAnswer(this.#configurable) && (await this.#askedLast())) {
      dropUnnamedAnswer(this.#configurable);
    }
  }

  async #askedLast(): Promise<boolean> {
    const step = await this.#checkpoints.get(this.#checkpoints.currentId);
    if (!step) return false;
    const open = writtenTo(INTERRUPT, step.tasks.get(getConfig().executionInfo!.taskId) ?? []);
    return recordsIn<{ call: string; questions: string[] }>(step.tasks.values(), ASKED).some(
      ({ call, questions }) => call === this.#name && open.some(({ id }) => questions.includes(id)),
    );
  }

  /** What the call used in the run that came first. It is kept in a record, where other resumes find it. */
  async #agreeOn(used: Progress): Promise<Progress> {
    const step = this.#scheduler.step({ silent: true });
    const place = step.reserve({ id: '', name: '', args: {} }, undefined, { concurrent: true });
    const outcome = await place.run(() => used, { pause: this.#name });
    await step.close();
    if (outcome.status === 'ok') return outcome.value as Progress;
    throw new Error(
      `The node cannot tell which answers its call has taken. ${outcomeText(outcome)}`,
    );
  }
}
