import { coerceMessageLikeToMessage, ToolMessage, type ToolCall } from '@langchain/core/messages';
import { Command } from '@langchain/langgraph';
import type { Outcome } from '@parallel-tools/core';
import type { StoredOutcome } from '@parallel-tools/core/adapter';
import { isBookkeeping, type Write } from '../compat/task-config.ts';
import { isPlainObject } from '../plain-object.ts';

export type ToolResult = ToolMessage | Command;

/** A call's result for LangChain, with how the call ended. */
export interface Answer extends StoredOutcome<Outcome['status']> {
  result: ToolResult;
  /** The result without its untracked values, if it has any. Those must never reach a checkpoint. */
  storable?: ToolResult | undefined;
}

export function errorMessage(call: ToolCall, content: string): ToolMessage {
  const { name, id = '' } = call;
  return new ToolMessage({ status: 'error', name, tool_call_id: id, content });
}

export const notSaved = (key: string): string =>
  `The call ran, but none of its changes to the state were saved, since another call of this ` +
  `step also changed "${key}". Repeat this call by itself.`;

/** All that a result writes, its messages too. */
export function writesOf(result: ToolResult): Write[] {
  if (ToolMessage.isInstance(result)) return [['messages', [result]]];
  const { update } = result;
  if (!Array.isArray(update)) return Object.entries(update ?? {});
  return update.filter((entry) => Array.isArray(entry));
}

/** Messages are left out: a tool expects the model's message to be the last, as it is in stock. */
export const isStateWrite = (write: Write): boolean =>
  write[0] !== 'messages' && !isBookkeeping(write);

export const stateWritesOf = (result: ToolResult): Write[] => writesOf(result).filter(isStateWrite);

/** Whether a result is for the graph that its call runs in, and not for that graph's parent. */
export const isForOwnGraph = (result: ToolResult): boolean =>
  ToolMessage.isInstance(result) || result.graph === undefined;

/** A command that does what `result` does, but makes these writes. */
export function withWrites(result: ToolResult, writes: Write[]): Command {
  const { goto, graph, resume } = ToolMessage.isInstance(result) ? new Command({}) : result;
  // Other middleware expects an object, which has room for only one write of each key.
  const fields = Object.fromEntries(writes);
  const update = Object.keys(fields).length === writes.length ? fields : writes;
  return new Command({ update, goto, graph, resume });
}

/** A command may spell its tool's message as a plain object, which LangGraph converts only later. */
export function withRealMessages(result: ToolResult): ToolResult {
  const isPlainResult = (message: unknown): boolean =>
    isPlainObject(message) && 'tool_call_id' in message;
  const real = (message: any) =>
    isPlainResult(message) ? coerceMessageLikeToMessage(message) : message;
  const hasAny = ([key, value]: Write) => key === 'messages' && [value].flat().some(isPlainResult);
  const writes = writesOf(result);
  if (!writes.some(hasAny)) return result;
  return withWrites(
    result,
    writes.map((write) => (hasAny(write) ? ['messages', [write[1]].flat().map(real)] : write)),
  );
}

export function resultsIn(writes: readonly Write[]): ToolMessage[] {
  return writes
    .flatMap(([key, value]) => (key === 'messages' ? value : []))
    .filter((message) => ToolMessage.isInstance(message));
}

/** The message that answers the call, which a command carries in its update. */
export function messageIn(result: ToolResult, call: Pick<ToolCall, 'id'>): ToolMessage | undefined {
  if (ToolMessage.isInstance(result)) return result;
  return resultsIn(writesOf(result)).find((message) => message.tool_call_id === call.id);
}
