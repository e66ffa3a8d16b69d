import { hash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { AIMessage, type BaseMessage } from '@langchain/core/messages';
import { getConfig } from '@langchain/langgraph';
import { valueText } from '@parallel-tools/core/adapter';
import { Checkpoints, type StoredStep } from '../compat/checkpoints.ts';
import { GraphTask } from '../compat/graph-task.ts';
import { checkResuming, isResumingHere } from '../compat/resuming.ts';
import { idsIn } from '../reply/call-ids.ts';
import { lastTurn, type Turn } from '../reply/history.ts';
import { finishedTasks } from './finished-calls.ts';
import { roundAfter } from './retry.ts';

/** How far back a pause is looked for. Each node between the model and the tools takes one. */
const MAX_STEPS_BACK = 50;

/** Names the pauses of one step, in the same way in each resume and each process. */
export interface Pause {
  id: string;
  /** Whether the step has been paused, so that this run of it may not be the only one. */
  isBehind: boolean;
  callIds: readonly string[];
  /** How often a node has given these calls results before. Default none. */
  round?: number;
}

/**
 * Names one call of the pause. Its id is better than its position, which an edit of the message may
 * give to another. A call with `once` has a second record, for the tool inside the later middleware.
 */
export function pauseIdOf(
  { id, callIds }: Pause,
  index: number,
  part: 'call' | 'tool' | 'answers' = 'call',
): string {
  const callId = callIds[index] ?? '';
  return JSON.stringify([id, callIds.indexOf(callId) === index ? callId : index, part]);
}

/**
 * For a message that has no mark of ours, the pause is named after the checkpoint at which it
 * began. That may lie before this step, as a review node's does.
 */
export async function findPause({ message }: Turn): Promise<Pause | undefined> {
  const checkpoints = Checkpoints.current();
  if (!checkpoints) return undefined;
  const isResumed = isResumingHere(getConfig());
  const callIds = idsIn(message);
  await checkResuming();

  const earlier: (StoredStep & { ranCalls: boolean })[] = [];
  for await (const { step, messages } of stepsWith(message)) {
    if (lastTurn(messages)?.message.id !== message.id) continue;
    const finished = isResumed ? finishedTasks(step) : new Map();
    earlier.push({ ...step, ranCalls: callIds.some((id) => finished.has(id)) });
  }

  let paused = earlier.findLast((step) => step.wasInterrupted);
  const ran = earlier.findLast((step) => step.ranCalls);
  const current = (paused ?? ran) && (await checkpoints.get(checkpoints.currentId));
  // A breakpoint leaves no trace, and its second resume starts from a copy of its checkpoint.
  if (!current?.wasInterrupted) paused ??= ran;
  if (!paused) return { id: checkpoints.currentId, isBehind: isResumed, callIds };

  // The current one may not have been stored yet.
  const latest = current ?? earlier.find((step) => step.wasInterrupted || step.ranCalls);
  const round = roundAfter(latest, earlier, callIds);
  return { id: round > 0 ? `${paused.id} ${round}` : paused.id, isBehind: true, callIds, round };
}

/** How often each attempt of each task has been given each list of calls. */
const timesGiven = new WeakMap<object, Map<string, number>>();

/**
 * One step of a graph may hand a node many messages that are not in its state, all with the same
 * call ids. Each is then a pause of its own, known by its task and its calls.
 */
export function withOwnName(pause: Pause, { id, tool_calls: calls }: AIMessage): Pause {
  const task = GraphTask.current()!;
  const messages = task.reduce('messages', []);
  const reply = Array.isArray(messages) ? lastTurn(messages)?.message : undefined;
  if (id ? reply?.id === id : isDeepStrictEqual(reply?.tool_calls, calls)) return pause;

  const counts = timesGiven.get(task.send) ?? new Map<string, number>();
  const digest = hash('sha256', valueText(calls));
  const { executionInfo, metadata } = getConfig();
  const key = `${executionInfo?.nodeAttempt} ${digest}`;
  const count = counts.get(key) ?? 0;
  timesGiven.set(task.send, counts.set(key, count + 1));
  // A task's id would differ in each resume that starts from another checkpoint.
  return { ...pause, id: JSON.stringify([pause.id, metadata?.langgraph_path, digest, count]) };
}

/** The steps before the current one that had this message, the latest first, each with the list that had it. */
export async function* stepsWith({ id }: AIMessage) {
  const hasIt = (list: unknown): list is BaseMessage[] =>
    Array.isArray(list) && list.some((each) => AIMessage.isInstance(each) && each.id === id);
  for await (const step of (id && Checkpoints.current()?.earlier(MAX_STEPS_BACK)) || []) {
    const messages = [step.messages, ...Object.values(step.values)].find(hasIt);
    if (!messages) return;
    yield { step, messages };
  }
}
