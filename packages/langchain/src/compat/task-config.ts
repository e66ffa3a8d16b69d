// What LangGraph keeps in a task's `configurable`, and how to give one call its own.
import type { RunnableConfig } from '@langchain/core/runnables';
import { AsyncLocalStorageProviderSingleton } from '@langchain/core/singletons';
import { getConfig } from '@langchain/langgraph';
import { FrameworkChangedError } from './changed.ts';

/** One update of one key of the graph's state. */
export type Write = [key: string, value: unknown];

export type Read = (select: string | string[], withOwnWrites?: boolean) => unknown;
export type Send = (writes: Write[]) => void;

export const READ = '__pregel_read';
export const SEND = '__pregel_send';
const STREAM = '__pregel_stream';
const SCRATCHPAD = '__pregel_scratchpad';
const SCRATCHPAD_FIELDS = [
  'currentTaskInput',
  'interruptCounter',
  'subgraphCounter',
  'callCounter',
];

type Configurable = Record<string, any>;

/** Makes `config` the one that `getConfig()` and `interrupt()` find. */
export function withConfig<T>(config: RunnableConfig, task: () => T): T {
  return AsyncLocalStorageProviderSingleton.runWithConfig(config, task);
}

/** Where subgraphs send their chunks, if the caller streams with `subgraphs`. */
export const currentStream = (): unknown => getConfig().configurable?.[STREAM];

export function withStream<T>(stream: unknown, task: () => T): T {
  const config = getConfig();
  return withConfig(
    { ...config, configurable: { ...config.configurable, [STREAM]: stream } },
    task,
  );
}

/** False outside a graph, and where a caller has replaced the task's `configurable` with its own. */
export const isOfTask = (configurable: Configurable): boolean => !!configurable.checkpoint_ns;

/** Whether a write is one of LangGraph's own, such as a resume value or an edge. */
export const isBookkeeping = ([key]: Write): boolean => /^(__|branch:)/.test(key);

/** Makes `getCurrentTaskInput()` give what `input` gives. */
export function withTaskInput(configurable: Configurable, input: () => unknown): Configurable {
  return withScratchpad(configurable, {
    get currentTaskInput() {
      return input();
    },
  });
}

/** Makes `interrupt()` find no answer, and leave the task's own answers alone. */
export function withoutAnswers(configurable: Configurable): Configurable {
  return withScratchpad(configurable, { resume: [], nullResume: undefined, interruptCounter: -1 });
}

/** How many questions, subgraphs and functional tasks a task has begun. A resume finds each by its number. */
export type Progress = [questions: number, subgraphs: number, tasks: number];

export function progressOf(configurable: Configurable): Progress {
  const { interruptCounter, subgraphCounter, callCounter } = scratchpadOf(configurable);
  return [interruptCounter + 1, subgraphCounter, callCounter];
}

export function skipChildren(configurable: Configurable, subgraphs: number, tasks: number): void {
  scratchpadOf(configurable).subgraphCounter += subgraphs;
  scratchpadOf(configurable).callCounter += tasks;
}

/** Whether the task's last question has no answer yet. */
export const isAsking = (configurable: Configurable): boolean =>
  progressOf(configurable)[0] > scratchpadOf(configurable).resume.length;

export const hasUnnamedAnswer = (configurable: Configurable): boolean =>
  scratchpadOf(configurable).nullResume !== undefined;

/** A subgraph only copies a resume value that has no id, so the task's next question would get it too. */
export function dropUnnamedAnswer(configurable: Configurable): void {
  scratchpadOf(configurable).consumeNullResume();
}

/** A tool's second argument has the graph's config twice: spread, and as `config`. */
export function withOverrides(runtime: RunnableConfig | undefined, overrides: RunnableConfig) {
  const config = { ...(runtime as { config?: RunnableConfig } | undefined)?.config, ...overrides };
  return { ...runtime, ...overrides, config };
}

/** The other fields stay the task's own, since it counts its interrupts and subgraphs in them. */
function withScratchpad(configurable: Configurable, fields: Configurable): Configurable {
  const scratchpad = new Proxy(scratchpadOf(configurable), {
    get: (target, key) => (key in fields ? fields : target)[key],
    set: (target, key, value) => Reflect.set(key in fields ? fields : target, key, value),
  });
  return { ...configurable, [SCRATCHPAD]: scratchpad };
}

function scratchpadOf(configurable: Configurable): any {
  const scratchpad = configurable[SCRATCHPAD];
  if (SCRATCHPAD_FIELDS.every((field) => field in Object(scratchpad))) return scratchpad;
  throw new FrameworkChangedError('a task keeps its input and its answers in an unknown place');
}
