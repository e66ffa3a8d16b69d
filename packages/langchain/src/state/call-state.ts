import { getCurrentTaskInput } from '@langchain/langgraph';
import type { GraphTask } from '../compat/graph-task.ts';
import {
  READ,
  SEND,
  withTaskInput,
  type Read,
  type Send,
  type Write,
} from '../compat/task-config.ts';
import {
  isForOwnGraph,
  isStateWrite,
  notSaved,
  stateWritesOf,
  withWrites,
  writesOf,
  type ToolResult,
} from '../reply/results.ts';
import type { StepState } from './step-state.ts';

/** The graph's state as one running call sees it, by every way that a tool has to reach it. */
export class CallState {
  /** What the tool has written through its task, as a `StateBackend` of deepagents does. */
  readonly sent: Write[] = [];
  readonly #step: StepState;
  readonly #task: GraphTask;
  readonly #index: number;
  #view: { earlier: Write[]; changes: Record<string, unknown> } | undefined;

  constructor(step: StepState, task: GraphTask, index: number) {
    this.#step = step;
    this.#task = task;
    this.#index = index;
  }

  /** The keys that earlier calls have changed. Ask only once the call has its turn. */
  get changes(): Record<string, unknown> {
    return this.#atItsTurn().changes;
  }

  #atItsTurn() {
    if (this.#view) return this.#view;
    const earlier = this.#step.before(this.#index);
    return (this.#view = { earlier, changes: this.#step.valuesAfter(this.#task, earlier) });
  }

  /** Call it in the context of the graph's task. `own` may be that of a task in a subgraph of ours. */
  configurable(own: Record<string, any>): Record<string, unknown> {
    const read: Read = (select, withOwnWrites) => this.#read(select, withOwnWrites);
    const send: Send = (writes) => {
      for (const write of writes) {
        if (isStateWrite(write)) this.sent.push(write);
        else if (write[0] === 'messages') this.#task.send([write]);
        else own[SEND]([write]);
      }
    };
    const before = getCurrentTaskInput();
    const input = () => withChanges(before, this.changes);
    return { ...withTaskInput(own, input), [READ]: read, [SEND]: send };
  }

  /** The result with what the tool has sent so far, so that it stands for all that the call wrote. */
  withSent(result: ToolResult): ToolResult {
    if (this.sent.length === 0 || !isForOwnGraph(result)) return result;
    return withWrites(result, [...this.sent.splice(0), ...writesOf(result)]);
  }

  /** Why the result cannot be applied as it would be one by one, for the model to read. */
  problemWith(result: ToolResult, sawChanges: boolean): string | undefined {
    const own = stateWritesOf(result);
    if (own.length === 0) return undefined;
    const key =
      this.#step.keyLostToOverwrite(this.#index, own) ??
      (sawChanges ? undefined : this.#step.keyErased(this.#task, this.#atItsTurn().earlier, own));
    return key === undefined ? undefined : notSaved(key);
  }

  #read(select: string | string[], withOwnWrites = false): unknown {
    const keys = [select].flat();
    const own = [...this.#step.of(this.#index), ...this.sent];
    const sent = withOwnWrites ? own.filter(([key]) => keys.includes(key)) : [];
    const earlier = this.#atItsTurn().earlier.filter(([key]) =>
      sent.some(([written]) => written === key),
    );
    const changes = {
      ...this.changes,
      ...this.#step.valuesAfter(this.#task, [...earlier, ...sent]),
    };

    const { read } = this.#task;
    if (typeof select === 'string')
      return select in changes ? changes[select] : read(select, withOwnWrites);
    const changed = select.filter((key) => key in changes).map((key) => [key, changes[key]]);
    return { ...(read(select, withOwnWrites) as object), ...Object.fromEntries(changed) };
  }
}

export function withChanges<State>(state: State, changes: object | undefined): State {
  const isUnchanged = !changes || Object.keys(changes).length === 0 || Array.isArray(state);
  return isUnchanged ? state : { ...state, ...changes };
}
