// A pause is single-use, but a graph may want its calls run again: after an error that has ended the
// run, or after it has removed their results. Only these records tell that from a repeated resume.
import { Checkpoints, type StoredStep } from '../compat/checkpoints.ts';
import type { Write } from '../compat/task-config.ts';
import { FORMAT_VERSION } from '../reply/marks.ts';
import type { Pause } from './pause.ts';
import { recordsIn } from './records.ts';

const FAILED = '__parallel_tools_failed';
const ANSWERED = '__parallel_tools_answered';

/** For a step that was never paused, and whose error ends the run. */
export const failedRecord = ({ id }: Pause): Write => [FAILED, { version: FORMAT_VERSION, id }];

/** For a step in which the node has answered the calls of a pause. */
export const answeredRecord = ({ callIds, round = 0 }: Pause): Write => [
  ANSWERED,
  { version: FORMAT_VERSION, callIds, round },
];

/** A retried step is behind no pause, unless one of its calls has asked a question since. */
export async function unlessRetried(pause: Pause | undefined): Promise<Pause | undefined> {
  const checkpoints = pause?.isBehind && Checkpoints.current();
  const step = checkpoints && (await checkpoints.get(checkpoints.currentId));
  if (!step || step.wasInterrupted) return pause;
  const failures = recordsIn<Pick<Pause, 'id'>>(step.tasks.values(), FAILED);
  return { ...pause, isBehind: !failures.some(({ id }) => id === pause.id) };
}

/** How often these calls were answered on the way to `step`. What a fork has left behind does not count. */
export function roundAfter(
  step: StoredStep | undefined,
  earlier: readonly StoredStep[],
  callIds: readonly string[],
): number {
  const parent = earlier.find(({ id }) => id === step?.parentId);
  if (!parent) return 0;
  const applied = step!.followsTasks ? parent.tasks.values() : [];
  const rounds = recordsIn<{ callIds: string[]; round: number }>(applied, ANSWERED)
    .filter((answered) => callIds.some((id) => answered.callIds.includes(id)))
    .map(({ round }) => round + 1);
  return Math.max(roundAfter(parent, earlier, callIds), ...rounds);
}
