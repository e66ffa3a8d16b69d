import type { Outcome, Verdict } from '../types/outcome.ts';

/** All that the order needs to know of a call that ended before a pause, as plain JSON. */
export interface StoredOutcome<Status = Verdict['status']> {
  status: Status;
  reportsFailure?: true;
  /** Kept only for a skip that stands for work that was done, and so skips nothing. */
  replayed?: true;
  stale?: string[];
}

/** The fields to store for a resume, beside whatever else a format keeps of the call. */
export function storeOutcome<T extends Pick<Outcome, 'status'>>(
  outcome: T,
): StoredOutcome<T['status']> {
  const { status, reportsFailure, replayed, stale } = outcome as StoredOutcome<T['status']>;
  if (stale) return { status, stale };
  if (replayed && status === 'skipped') return { status, replayed };
  return reportsFailure ? { status, reportsFailure } : { status };
}

/**
 * What a stored outcome stands for, to give to `step.restore` or `place.settle`. `text` is what the
 * model was told, and `value` the result, where that was kept.
 */
export function restoreVerdict(
  stored: StoredOutcome,
  text: string,
  value: unknown = text,
): Verdict {
  const { status } = stored;
  if (status === 'ok') return { ...storeOutcome(stored), status, value };
  if (status === 'failed') return { status, error: new Error(text) };
  return { ...storeOutcome(stored), status, message: text };
}
