import { ToolMessage } from '@langchain/core/messages';
import { isBookkeeping, type Write } from '../compat/task-config.ts';
import { writesOf, type ToolResult } from '../step/results.ts';

/** Messages are left out: a tool expects the model's message to be the last, as it is in stock. */
export const isStateWrite = (write: Write): boolean =>
  write[0] !== 'messages' && !isBookkeeping(write);

/** Whether a result is for the graph that its call runs in, and not for that graph's parent. */
export const isForOwnGraph = (result: ToolResult): boolean =>
  ToolMessage.isInstance(result) || result.graph === undefined;

export function stateWritesOf(result: ToolResult): Write[] {
  return isForOwnGraph(result) ? writesOf(result).filter(isStateWrite) : [];
}
