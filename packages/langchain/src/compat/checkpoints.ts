import type { BaseMessage } from '@langchain/core/messages';
import {
  getConfig,
  INTERRUPT,
  type BaseCheckpointSaver,
  type CheckpointTuple,
} from '@langchain/langgraph';
import { FrameworkChangedError } from './changed.ts';
import { isOfTask, type Write } from './task-config.ts';

/** A checkpoint, with what the tasks of the step after it have written so far. */
export interface StoredStep {
  id: string;
  /** The graph's state. At the start of a run it has that run's input too, under `START`. */
  values: Record<string, any>;
  /** The nodes that have run in the thread. */
  nodes: string[];
  /** `undefined` where the graph stores only their changes. */
  messages: BaseMessage[] | undefined;
  /** By the task's id. */
  tasks: Map<string, Write[]>;
  parentId: string | undefined;
  /** Whether it came of its parent's tasks, and not of new input, an edit or a fork. */
  followsTasks: boolean;
  wasInterrupted: boolean;
}

/** The checkpoints of the graph that the current task belongs to. */
export class Checkpoints {
  /** The checkpoint that the current step started from. */
  readonly currentId: string;
  readonly #saver: BaseCheckpointSaver;
  readonly #graph: { thread_id: string; checkpoint_ns: string };

  private constructor(saver: BaseCheckpointSaver, threadId: string, taskNs: string, id: string) {
    this.currentId = id;
    this.#saver = saver;
    this.#graph = { thread_id: threadId, checkpoint_ns: namespaceOfGraph(taskNs) };
  }

  /** `undefined` where the graph cannot pause and resume. */
  static current(): Checkpoints | undefined {
    const { executionInfo, configurable = {} } = getConfig() ?? {};
    if (executionInfo?.threadId === undefined || !isOfTask(configurable)) return undefined;
    if (!('__pregel_checkpointer' in configurable)) {
      throw new FrameworkChangedError("a task has no way to reach the graph's checkpointer");
    }
    const saver: BaseCheckpointSaver | undefined = configurable.__pregel_checkpointer;
    const { threadId, checkpointNs, checkpointId } = executionInfo;
    return saver ? new Checkpoints(saver, threadId, checkpointNs, checkpointId) : undefined;
  }

  async get(id: string): Promise<StoredStep | undefined> {
    const tuple = await this.#saver.getTuple(this.#at(id));
    return tuple && toStep(tuple);
  }

  /** The step before the one with this id, or the last start of a run before it. */
  async before(id: string, filter?: { source: 'input' }): Promise<StoredStep | undefined> {
    const options = { before: this.#at(id), limit: 1, filter };
    let step: StoredStep | undefined;
    // Some savers hold their connection until a list has been read to its end.
    for await (const tuple of this.#saver.list({ configurable: this.#graph }, options))
      step = toStep(tuple);
    return step;
  }

  /** The steps before the current one, the latest first. A caller mostly needs only the first. */
  async *earlier(limit: number, filter?: { source: 'input' }): AsyncGenerator<StoredStep> {
    let step: StoredStep | undefined;
    while (limit-- > 0 && (step = await this.before(step?.id ?? this.currentId, filter)))
      yield step;
  }

  /** The current step and those that it descends from, without the branches that time travel has left. */
  async *ancestry(): AsyncGenerator<StoredStep> {
    let step = (await this.get(this.currentId)) ?? (await this.#lastStored());
    for (; step; step = step.parentId ? await this.get(step.parentId) : undefined) yield step;
  }

  /** A run that stores nothing on its way descends from where it began, which time travel chooses. */
  async #lastStored(): Promise<StoredStep | undefined> {
    const { durability, metadata } = Object(getConfig());
    const startId = durability === 'exit' && metadata?.checkpoint_id;
    return (startId && (await this.get(startId))) || this.before(this.currentId);
  }

  /** The step at which each earlier run stood when new input came, the latest first. */
  async *lastOfEachRun(limit: number): AsyncGenerator<StoredStep> {
    for await (const { parentId } of this.earlier(limit, { source: 'input' })) {
      const step = parentId && (await this.get(parentId));
      if (step) yield step;
    }
  }

  /** Stores a write beside the current step, as that of a task which the graph does not know. */
  keep(write: Write): Promise<void> {
    return this.#saver.putWrites(this.#at(this.currentId), [write], crypto.randomUUID());
  }

  #at(id: string) {
    return { configurable: { ...this.#graph, checkpoint_id: id } };
  }
}

/** A task's namespace is its graph's, and then its own name. The outermost graph's is empty. */
export const namespaceOfGraph = (taskNs = ''): string => taskNs.split('|').slice(0, -1).join('|');

function toStep({
  checkpoint,
  metadata,
  parentConfig,
  pendingWrites = [],
}: CheckpointTuple): StoredStep {
  const { messages } = checkpoint.channel_values;
  const tasks = new Map<string, Write[]>();
  for (const [task, key, value] of pendingWrites) {
    if (!tasks.has(task)) tasks.set(task, []);
    tasks.get(task)!.push([key, value]);
  }
  return {
    id: checkpoint.id,
    values: checkpoint.channel_values,
    nodes: Object.keys(checkpoint.versions_seen),
    messages: Array.isArray(messages) ? messages : undefined,
    tasks,
    parentId: parentConfig?.configurable?.checkpoint_id,
    followsTasks: metadata?.source === 'loop',
    wasInterrupted: pendingWrites.some(([, key]) => key === INTERRUPT),
  };
}
