import * as langgraph from '@langchain/langgraph';
import manifest from '@langchain/langgraph/package.json' with { type: 'json' };
import { isAtLeast } from './changed.ts';

// A copy, since a bundler refuses to read a name that the module does not export.
const exported: Partial<typeof langgraph> = { ...langgraph };

/** Before 1.6, LangGraph has no schemas for resume values, and no such function. */
export const isInvalidResume = (error: Error): boolean => !!exported.isInvalidResume?.(error);

/** An older LangGraph shows only the last question of a task, though an answer goes to the first. */
export const showsEveryQuestion: boolean = isAtLeast(manifest.version, '1.7.0');

/** Uses up the resume values that the current task has left. */
export function takeResumeValues(atMost = Infinity): void {
  try {
    for (let taken = 0; taken < atMost; taken++)
      if (langgraph.interrupt(undefined) === undefined) return;
  } catch {
    // None is left, so `interrupt` has asked to pause.
  }
}
