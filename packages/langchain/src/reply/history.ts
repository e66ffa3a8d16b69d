import {
  AIMessage,
  HumanMessage,
  ToolMessage,
  type BaseMessage,
  type ToolCall,
} from '@langchain/core/messages';
import { marksOf } from './marks.ts';
import { errorMessage } from './results.ts';

const NO_RESULT =
  'The run was stopped before this call returned a result. It may or may not have taken effect.';

/** A message of the model's, and the results that already follow it. */
export interface Turn {
  message: AIMessage;
  results: ToolMessage[];
}

/** The last turn, or the last one that has the call with this id. */
export function lastTurn(messages: readonly BaseMessage[], callId?: string): Turn | undefined {
  const position = messages.findLastIndex(
    (message) =>
      AIMessage.isInstance(message) &&
      (!callId || message.tool_calls?.some(({ id }) => id === callId)),
  );
  if (position === -1) return undefined;
  const results = messages.slice(position + 1).filter((later) => ToolMessage.isInstance(later));
  return { message: messages[position] as AIMessage, results };
}

/**
 * Names the run and the history that these messages belong to, each after its first reply. Every
 * reply is marked with both names, since a summary may remove that first one.
 *
 * @param replyId The name of a reply that is not among the messages yet.
 */
export function lineageOf(messages: readonly BaseMessage[], replyId?: string) {
  // A message that a tool adds to its result, such as a screenshot, starts no run.
  const start = messages.findLastIndex(
    (message, position) =>
      HumanMessage.isInstance(message) && !ToolMessage.isInstance(messages[position - 1]),
  );
  const first = messages.slice(start + 1).find((message) => AIMessage.isInstance(message));
  const run = first && (marksOf(first).run ?? (first.id && `${messages[start]?.id} ${first.id}`));
  // An answer may be another agent's that was added to this history, so it counts last.
  const marked = messages.filter((message) => marksOf(message).origin);
  const own = marked.find((message) => !isAnswer(message)) ?? marked[0];
  return { run: run ?? replyId, origin: own ? marksOf(own).origin : replyId };
}

const isAnswer = (message: BaseMessage): boolean =>
  AIMessage.isInstance(message) && !message.tool_calls?.length;

export function resultsById({ results }: Turn): Map<string | undefined, ToolMessage> {
  return new Map(results.map((result) => [result.tool_call_id, result]));
}

/**
 * Returns the messages with an error result for each tool call that has none. A run that is aborted
 * among its tools leaves such calls in its thread, and providers refuse that history. The middleware
 * does this for every model request; in a hand-built graph, call it in your model node.
 */
export function answerOpenCalls(messages: readonly BaseMessage[]): BaseMessage[] {
  return messages.flatMap((message, position) => {
    if (!AIMessage.isInstance(message) || !message.tool_calls?.length) return [message];
    const open = openCalls(message.tool_calls, messages, position + 1);
    return [message, ...open.map((call) => errorMessage(call, NO_RESULT))];
  });
}

/** The calls that have no result from `start` up to the model's next message. Ids may repeat. */
function openCalls(calls: ToolCall[], messages: readonly BaseMessage[], start: number): ToolCall[] {
  const open = [...calls];
  for (let position = start; position < messages.length; position++) {
    const message = messages[position];
    if (AIMessage.isInstance(message)) break;
    if (!ToolMessage.isInstance(message)) continue;
    const index = open.findIndex(({ id = '' }) => id === message.tool_call_id);
    if (index !== -1) open.splice(index, 1);
  }
  return open;
}
