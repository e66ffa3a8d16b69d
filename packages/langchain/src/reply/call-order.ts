// Batched approval moves the calls that it asks about to the end of the model's message, and
// LangChain dispatches them in that order. The message's marks still have the model's own.
import { AIMessage, ToolMessage, type BaseMessage, type ToolCall } from '@langchain/core/messages';
import { conflicts, type Footprint } from '@parallel-tools/core/adapter';
import { marksOf } from './marks.ts';

/** For a call of which nothing is known. */
export const EXCLUSIVE: Footprint = { concurrent: false, reads: [], writes: [] };

export interface OrderedCall {
  call: ToolCall;
  /** Where the message has it now. */
  position: number;
  footprint: Footprint;
  endsRun?: true | undefined;
}

/** The message's calls in the order that the model gave them. A call that was added keeps its position. */
export function inModelOrder(message: AIMessage): OrderedCall[] {
  const marks = marksOf(message).calls ?? [];
  const ranks = new Map(marks.map(({ id }, rank) => [id, rank]));
  const calls = (message.tool_calls ?? []).map((call, position) => {
    const rank = ranks.get(call.id ?? '') ?? -1;
    const { footprint = EXCLUSIVE, endsRun } = marks[rank] ?? {};
    return { call, position, rank, footprint, endsRun };
  });
  const marked = calls.filter(({ rank }) => rank >= 0).sort((a, b) => b.rank - a.rank);
  return calls.map((call) => (call.rank >= 0 ? marked.pop()! : call));
}

export const isReordered = (calls: readonly OrderedCall[]): boolean =>
  calls.some(({ position }, index) => position !== index);

/** Whether a call has been moved ahead of one that it conflicts with. Any other move is harmless. */
export function hasSwappedConflict(calls: readonly OrderedCall[]): boolean {
  const overtakes = (later: OrderedCall, earlier: OrderedCall) =>
    later.position < earlier.position && conflicts(earlier.footprint, later.footprint);
  return (
    isReordered(calls) &&
    calls.some((later, index) => calls.slice(0, index).some((earlier) => overtakes(later, earlier)))
  );
}

/** A copy of the message with the model's order, where that matters. Otherwise the message itself. */
export function withModelOrder(message: BaseMessage): BaseMessage {
  const calls = AIMessage.isInstance(message) ? inModelOrder(message) : [];
  if (!hasSwappedConflict(calls)) return message;
  const copy = Object.assign(Object.create(Object.getPrototypeOf(message)), message);
  copy.tool_calls = calls.map(({ call }) => call);
  return copy;
}

/** The history as the model should read it: with calls and results in the order that they ran. */
export function asTheyRan(history: readonly BaseMessage[]): BaseMessage[] {
  const messages = history.map(withModelOrder);
  for (const [position, message] of messages.entries()) {
    if (message === history[position] || !AIMessage.isInstance(message)) continue;
    const ids = message.tool_calls!.map(({ id }) => id);
    const results: ToolMessage[] = [];
    for (let next; ToolMessage.isInstance((next = history[position + 1 + results.length]));)
      results.push(next);
    results.sort((a, b) => ids.indexOf(a.tool_call_id) - ids.indexOf(b.tool_call_id));
    messages.splice(position + 1, results.length, ...results);
  }
  return messages;
}
