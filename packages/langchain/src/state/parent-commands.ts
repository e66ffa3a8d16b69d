import { isDeepStrictEqual } from 'node:util';
import type { ToolCall } from '@langchain/core/messages';
import { Command, END } from '@langchain/langgraph';
import { isOverwrite } from '../compat/channels.ts';
import type { GraphTask } from '../compat/graph-task.ts';
import type { Write } from '../compat/task-config.ts';
import {
  errorMessage,
  isForOwnGraph,
  messageIn,
  notSaved,
  stateWritesOf,
  withWrites,
  writesOf,
  type ToolResult,
} from '../reply/results.ts';

/**
 * One command for all the results that are for the parent graph, of which LangGraph would keep only
 * one. `undefined` unless there are several.
 */
export function mergeForParent(
  task: GraphTask,
  calls: readonly ToolCall[],
  results: readonly ToolResult[],
): Command | undefined {
  const commands: Command[] = [];
  for (const command of results.filter((result): result is Command => !isForOwnGraph(result))) {
    const key = contestedKey(task, command, commands);
    const call = key && calls.findLast((each) => messageIn(command, each));
    const update = call && { messages: [errorMessage(call, notSaved(key))] };
    commands.push(update ? new Command({ graph: command.graph, update }) : command);
  }
  if (commands.length < 2) return undefined;
  const writes = commands.flatMap(writesOf);
  const kept = writes.filter(
    (write, index) => !writes.slice(index + 1).some((later) => replaces(task, later, write)),
  );
  // A tools node drops the update of a command that names no node. `END` names none to run.
  const goto = [...new Set([...commands.flatMap(({ goto = [] }) => goto), END])];
  return withWrites(new Command({ graph: commands[0]!.graph, goto }), kept);
}

/**
 * A name or a flag that only the parent has, such as the active agent, and that an earlier command has
 * set. Two values would end the run unless the key has a reducer, so the first stands, as in stock.
 */
function contestedKey(task: GraphTask, command: Command, earlier: Command[]): string | undefined {
  const taken = new Map(earlier.flatMap(stateWritesOf));
  return stateWritesOf(command).find(
    ([key, value]) =>
      taken.has(key) &&
      (typeof value === 'string' || typeof value === 'boolean') &&
      task.reduce(key, [value]) === undefined,
  )?.[0];
}

/**
 * The parent's reducers are out of reach, so this goes by the child's. A list that lacks the earlier
 * one's items may be meant for a reducer of the parent's. Both are then sent, and if it has none it throws.
 */
function replaces(task: GraphTask, [key, later]: Write, [earlierKey, earlier]: Write): boolean {
  if (key !== earlierKey) return false;
  if (isOverwrite(later)) return true;
  if (task.kindOf(key, later) === 'reduced') return false;
  if (!Array.isArray(later) || !Array.isArray(earlier)) return true;
  return earlier.every((item) => later.some((other) => isDeepStrictEqual(item, other)));
}
