// LangGraph takes one value a step for a key, and one that it stored before a pause cannot be taken
// back. A later value therefore travels in a result of the step, and is written in the model's step.
import { isDeepStrictEqual } from 'node:util';
import type { ToolMessage } from '@langchain/core/messages';
import { valueIn } from '../compat/channels.ts';
import type { GraphTask } from '../compat/graph-task.ts';
import type { Write } from '../compat/task-config.ts';
import { checkVersion, FORMAT_VERSION } from '../reply/marks.ts';
import { resultsIn, writesOf, type ToolResult } from '../reply/results.ts';

const CARRIED = 'parallel_tools_carried';

interface CarriedValue {
  key: string;
  value: unknown;
  /** What the key holds after the step. */
  replaces: unknown;
}

export function carry(result: ToolResult, value: CarriedValue): void {
  const message = resultsIn(writesOf(result)).at(-1);
  if (!message) throw new Error(`A tool's update of "${value.key}" needs a ToolMessage with it.`);
  const record = { version: FORMAT_VERSION, values: [...valuesIn(message), value] };
  message.response_metadata = { ...message.response_metadata, [CARRIED]: record };
}

/** For a step that ends the run. LangGraph refuses the second value too, but does not say what to do. */
export const cannotCarry = (key: string): Error =>
  new Error(
    `Calls on both sides of a pause have set "${key}", and a \`returnDirect\` tool ends the run before ` +
      'the later value can be saved. Give that key a reducer, or use createAgent version "v1".',
  );

/** What these results carry, less the keys that something else has changed since. */
export function carriedWrites(task: GraphTask, results: readonly ToolMessage[]): Write[] {
  const values = results
    .flatMap(valuesIn)
    .filter(({ key, replaces }) => isDeepStrictEqual(task.reduce(key, []), replaces));
  return [...new Map(values.map(({ key, value }) => [key, value]))];
}

/** What the keys hold after such writes. */
export const valuesOf = (carried: readonly Write[]): Record<string, unknown> =>
  Object.fromEntries(carried.map(([key, value]) => [key, valueIn(value)]));

function valuesIn({ response_metadata: metadata }: ToolMessage): CarriedValue[] {
  const record: { version: number; values: CarriedValue[] } | undefined = Object(metadata)[CARRIED];
  if (record) checkVersion(record);
  return record?.values ?? [];
}
