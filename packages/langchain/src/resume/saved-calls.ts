import {
  entrypoint,
  getConfig,
  GraphInterrupt,
  isGraphInterrupt,
  task,
} from '@langchain/langgraph';
import { showsEveryQuestion, takeResumeValues } from '../compat/interrupts.ts';
import {
  currentStream,
  dropUnnamedAnswer,
  hasUnnamedAnswer,
  progressOf,
  withStream,
} from '../compat/task-config.ts';
import { checkVersion, FORMAT_VERSION } from '../reply/marks.ts';
import type { Answer } from '../reply/results.ts';
import { fromSaved, toSaved, type SavedAnswer } from './saved-answer.ts';

/** One of several calls that share a graph task. */
export interface SharedCall {
  id: string;
  /** Takes the call's place in the order, unless it has one. */
  reserve(): void;
  run(): Promise<Answer>;
  /** Takes the answer from before a resume, in place of `run`. */
  replay(answer: Answer): void;
}

/**
 * Runs calls that share a graph task. LangGraph runs such a task again from its start on a resume,
 * so each call becomes a task of its own, whose answer is checkpointed. They are in a hidden
 * subgraph, as tasks of the user's graph would show in its streams and trip its breakpoints.
 */
export async function runAndSave(calls: readonly SharedCall[]): Promise<Answer[]> {
  const live = new Map<SharedCall, Answer>();
  const answers: Promise<SavedAnswer>[] = [];
  const failures: unknown[] = [];
  const [, subgraphs, tasks] = progressOf(getConfig().configurable!);
  const stream = currentStream();
  let isResumed = false;

  async function answer(call: SharedCall): Promise<SavedAnswer> {
    const saved = await task('call', async () => {
      try {
        live.set(call, await withStream(stream, () => call.run()));
      } catch (error) {
        if (!isPaused(error)) failures.push(error);
        throw error;
      } finally {
        // A sub-agent reads a resume value without taking it, which would leave it for the next call.
        if (isResumed) takeResumeValues();
      }
      return toSaved(call.id, live.get(call)!);
    })();
    if (!live.has(call)) call.replay(fromSaved(call.id, saved));
    return saved;
  }

  const subgraph = entrypoint('parallel_tools', async () => {
    isResumed = await checkResumed();
    // No call has asked yet, so an answer that is on offer was for what the node ran before them.
    const isLeftOver = !isResumed && subgraphs + tasks > 0;
    if (isLeftOver && hasUnnamedAnswer(getConfig().configurable!)) takeResumeValues(1);
    for (const call of calls) {
      if (!isResumed) call.reserve();
      answers.push(answer(call));
      // A resume value without an id answers every task that exists before one of them takes it.
      if (isResumed) await Promise.allSettled(answers.slice(-1));
    }
    return { answers: await allOrPause(answers) };
  });

  try {
    const output = await withStream(undefined, () =>
      subgraph.invoke({}, { tags: ['langsmith:hidden'] }),
    );
    if (isResumed) dropUnnamedAnswer(getConfig().configurable!);
    return calls.map((call, index) => live.get(call) ?? fromSaved(call.id, output.answers[index]));
  } catch (error) {
    // The subgraph buries a call's error among those of the tasks that it then aborts.
    if (!isPaused(error)) throw failures[0] ?? error;
    // The subgraph's own list may have a question twice, or only the last one.
    throw pauseFor(
      await allOrPause(answers).then(
        () => error,
        (all: GraphInterrupt) => all,
      ),
    );
  }
}

/** A task runs only the first time, so one that does not run proves a resume. */
async function checkResumed(): Promise<boolean> {
  let isResumed = true;
  const stamp = await task('start', () => {
    isResumed = false;
    return { version: FORMAT_VERSION };
  })();
  checkVersion(stamp);
  return isResumed;
}

/** Waits for every call, and then throws the first error, or else all the questions at once. */
export async function allOrPause<T>(answers: readonly Promise<T>[]): Promise<T[]> {
  const settled = await Promise.allSettled(answers);
  const errors = settled.filter((each) => each.status === 'rejected').map(({ reason }) => reason);
  const failures = errors.filter((error) => !isPaused(error));
  if (failures.length > 0) throw failures[0];
  if (errors.length > 0) throw new GraphInterrupt(errors.flatMap((pause) => pause.interrupts));
  return Promise.all(answers);
}

function isPaused(error: unknown): error is GraphInterrupt {
  return error instanceof Error && isGraphInterrupt(error);
}

/** The open questions, in call order. */
function pauseFor({ interrupts }: GraphInterrupt): Error {
  const questions = [...new Set(interrupts)];
  // Such tools ask through the shared task, which would give one the other's answer on a resume.
  if (new Set(questions.map(({ id }) => id)).size < questions.length) {
    return new Error(
      'Two calls to tools that middleware supplied have called interrupt(), and their answers ' +
        'cannot be kept apart under createAgent version "v1". Use version "v2".',
    );
  }
  // LangGraph keeps a value without an id until the step ends, and offers it on every later resume.
  // Only the first open call can get it, so the next answer must be that call's own.
  const asksOne = hasUnnamedAnswer(getConfig().configurable!) || !showsEveryQuestion;
  return new GraphInterrupt(asksOne ? questions.slice(0, 1) : questions);
}
