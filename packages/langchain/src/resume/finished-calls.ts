// LangGraph keeps what finished calls wrote beside the checkpoint of a step that has not ended.
import type { ToolMessage } from '@langchain/core/messages';
import type { StoredStep } from '../compat/checkpoints.ts';
import { isGivenUp } from '../compat/result-kinds.ts';
import type { Write } from '../compat/task-config.ts';
import { isStateWrite, resultsIn } from '../reply/results.ts';
import { FORMAT_VERSION } from '../reply/marks.ts';
import { recordsIn } from './records.ts';

const DEFERRED = '__parallel_tools_deferred';
const FINISHED = '__parallel_tools_finished';

export interface FinishedCall {
  result: ToolMessage;
  /** Its writes to the state, with those that it deferred. */
  writes: Write[];
  deferred: Write[] | undefined;
}

export type Finished = Map<string | undefined, FinishedCall>;

/** For a call's own task. */
export function deferredRecord(writes: Write[]): Write {
  return [DEFERRED, { version: FORMAT_VERSION, writes }];
}

/** For a stopped step, with the writes of each call. LangGraph may not have stored them all. */
export function finishedRecord(calls: Write[][]): Write {
  return [FINISHED, { version: FORMAT_VERSION, calls }];
}

/** The calls whose own task LangGraph will not run again, by id. */
export function finishedTasks({ tasks }: StoredStep): Finished {
  return byId([...tasks.values()]);
}

/** All calls that are known to have ended, by id. */
export function finishedCalls({ tasks }: StoredStep): Finished {
  return byId(
    [...tasks.values()].flatMap(
      (task) => recordsIn<{ calls: Write[][] }>([task], FINISHED)[0]?.calls ?? [task],
    ),
  );
}

function byId(calls: Write[][]): Finished {
  return new Map(
    calls.flatMap((call) => {
      const deferred = recordsIn<{ writes: Write[] }>([call], DEFERRED)[0]?.writes;
      const writes = [...call.filter(isStateWrite), ...(deferred ?? [])];
      return resultsIn(call)
        .filter((result) => !isGivenUp(result))
        .map((result) => [result.tool_call_id, { result, writes, deferred }]);
    }),
  );
}
