// A replay of a `once` call has the first call's update of the state. A thread must get it only once.
import { BaseMessage, type ToolCall } from '@langchain/core/messages';
import { getConfig } from '@langchain/langgraph';
import type { Checkpoints } from '../compat/checkpoints.ts';
import { mark, marksOf, type UpdateMark } from '../reply/marks.ts';
import {
  isStateWrite,
  messageIn,
  resultsIn,
  stateWritesOf,
  withWrites,
  writesOf,
  type ToolResult,
} from '../reply/results.ts';

interface Thread {
  history: readonly BaseMessage[];
  checkpoints: Checkpoints | undefined;
  setting: { run?: string | undefined };
}

const currentStep = (): number => Number(getConfig()?.metadata?.langgraph_step ?? 0);

/** Names the result's update, in the message by which the thread will know that it has had it. */
export function nameUpdate(
  result: ToolResult,
  { history, checkpoints, setting }: Thread,
): ToolResult {
  if (stateWritesOf(result).length === 0) return result;
  const { run } = setting;
  const update = {
    id: crypto.randomUUID(),
    checkpoint: checkpoints?.currentId,
    run,
    step: currentStep(),
  };
  for (const message of resultsIn(writesOf(result))) {
    if (!history.includes(message)) mark(message, { update });
  }
  return result;
}

/** A replayed result, without its update if the thread has had that. */
export async function withoutKnownUpdate(
  result: ToolResult,
  call: ToolCall,
  thread: Thread,
): Promise<ToolResult> {
  const answer = messageIn(result, call);
  const update = answer && marksOf(answer).update;
  if (!update) return result;
  // The replay of a pause is in the history already, so that later calls of its step see it.
  const position = thread.history.indexOf(answer);
  const history = position === -1 ? thread.history : thread.history.slice(0, position);
  if (!(await hasHad({ ...thread, history }, update))) return result;
  const messages = writesOf(result).filter((write) => !isStateWrite(write));
  return withWrites(result, messages);
}

/** A summary or a redaction may have taken the first result out of the thread, but not out of its past. */
async function hasHad(
  { history, checkpoints, setting }: Thread,
  update: UpdateMark,
): Promise<boolean> {
  const { id, checkpoint = '', run, step: madeIn } = update;
  const isAmong = (messages: readonly BaseMessage[]) =>
    messages.some(
      (message) => BaseMessage.isInstance(message) && marksOf(message).update?.id === id,
    );
  if (isAmong(history)) return true;
  // Where its step is not stored, no time travel can have undone it.
  const isEarlierInRun = run && run === setting.run && madeIn < currentStep();
  if (isEarlierInRun && !(await checkpoints?.get(checkpoint))) return true;

  let wereWritesApplied = false;
  for await (const step of checkpoints?.ancestry() ?? []) {
    // The ids of checkpoints rise with time.
    if (step.id < checkpoint) break;
    const writes = wereWritesApplied ? [...step.tasks.values()].flat() : [];
    if (isAmong(step.messages ?? resultsIn(writes))) return true;
    wereWritesApplied = step.followsTasks;
  }
  return false;
}
