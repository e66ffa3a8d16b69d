// LangGraph resumes a breakpoint and a failed step in the same way. The first is a single-use pause,
// and the second a retry, which may fail again. Only a record tells them apart.
import { Checkpoints, writtenTo } from '../compat/checkpoints.ts';
import type { Write } from '../compat/task-config.ts';
import { checkVersion, FORMAT_VERSION } from '../reply/marks.ts';
import type { Pause } from './pause.ts';

const FAILED = '__parallel_tools_failed';

/** For a step that was never paused, and whose error ends the run. */
export const failedRecord = ({ id }: Pause): Write => [FAILED, { version: FORMAT_VERSION, id }];

/** A retried step is behind no pause, unless one of its calls has asked a question since. */
export async function unlessRetried(pause: Pause | undefined): Promise<Pause | undefined> {
  const checkpoints = pause?.isBehind && Checkpoints.current();
  const step = checkpoints && (await checkpoints.get(checkpoints.currentId));
  if (!step || step.wasInterrupted) return pause;
  const failures = writtenTo(FAILED, [...step.tasks.values()].flat());
  failures.forEach(checkVersion);
  return { ...pause, isBehind: !failures.some(({ id }) => id === pause.id) };
}
