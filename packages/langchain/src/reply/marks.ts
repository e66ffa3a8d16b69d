import type { BaseMessage } from '@langchain/core/messages';
import type { Footprint, StoredOutcome } from '@parallel-tools/core/adapter';

/** The version of everything that this package puts in a checkpoint. */
export const FORMAT_VERSION = 1;

const FIELD = 'parallel_tools';

export interface CallMark {
  id: string;
  footprint?: Footprint;
  /** Its tool has `returnDirect`. */
  endsRun?: true;
}

/** Kept in a message's `response_metadata`, which is stored with it and not sent to the model. */
interface Marks {
  /** On the model's message: its calls, in the order that it gave them. */
  calls?: CallMark[];
  /** On the model's message: a random name for its step, and so for any pause of that step. */
  step?: string;
  /** On the model's message: the `step` of the first reply of its run, and of its whole history. A summary has the second too. */
  run?: string | undefined;
  origin?: string | undefined;
  /** On a result of the first release, which has no `outcome`: its call failed. */
  failed?: true;
  /** On a result: how its call ended, where that may skip later calls. */
  outcome?: StoredOutcome;
  /** On the result of a `once` call that updates the state, and so on each replay of that result. */
  update?: UpdateMark;
}

export interface UpdateMark {
  /** A random name for the update. */
  id: string;
  /** The checkpoint, the run and the step of the graph in which it was made. */
  checkpoint?: string | undefined;
  run?: string | undefined;
  step: number;
}

export function checkVersion({ version }: { version?: unknown }): void {
  if (version === FORMAT_VERSION) return;
  throw new Error(
    `This thread was paused in format ${String(version)} of @parallel-tools/langchain, and this ` +
      `release reads format ${FORMAT_VERSION}. Resume it with the release that paused it.`,
  );
}

/** Adds to the marks that the message has. */
export function mark(message: BaseMessage, marks: Marks): void {
  const stored = { ...marksOf(message), version: FORMAT_VERSION, ...marks };
  message.response_metadata = { ...message.response_metadata, [FIELD]: stored };
}

export function marksOf(message: BaseMessage): Marks {
  const stored = (message.response_metadata as Record<string, object | undefined>)[FIELD];
  if (stored) checkVersion(stored);
  return stored ?? {};
}

/** How the call of a stored result ended. */
export function outcomeOf(result: BaseMessage): StoredOutcome {
  const { outcome, failed } = marksOf(result);
  return outcome ?? { status: failed ? 'failed' : 'ok' };
}
