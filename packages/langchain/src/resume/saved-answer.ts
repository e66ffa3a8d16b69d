import { ToolMessage } from '@langchain/core/messages';
import { Command, type CommandParams } from '@langchain/langgraph';
import { storeOutcome } from '@parallel-tools/core/adapter';
import { checkVersion, FORMAT_VERSION } from '../reply/marks.ts';
import type { Answer } from '../reply/results.ts';

/** A call's answer in a checkpoint. */
export interface SavedAnswer extends Omit<Answer, 'result' | 'storable'> {
  version: number;
  id: string;
  /** A level down, since LangGraph streams each message at the top of a task's output. */
  result: { message: ToolMessage } | { command: CommandParams };
}

export function toSaved(id: string, answer: Answer): SavedAnswer {
  const result = answer.storable ?? answer.result;
  const head = { version: FORMAT_VERSION, id, ...storeOutcome(answer) };
  if (ToolMessage.isInstance(result)) return { ...head, result: { message: result } };
  // A command's own JSON leaves out `graph`.
  const { update, goto, graph, resume } = result;
  return { ...head, result: { command: { update, goto, graph, resume } } };
}

export function fromSaved(id: string, saved: SavedAnswer | undefined): Answer {
  if (saved) checkVersion(saved);
  if (saved?.id !== id) {
    throw new Error(
      `The saved result for tool call "${id}" is another call's. The calls of a step cannot be ` +
        'added, removed or moved while it is paused.',
    );
  }
  const { result } = saved;
  return {
    ...storeOutcome(saved),
    result: 'message' in result ? result.message : new Command(result.command),
  };
}
