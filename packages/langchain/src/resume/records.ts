// A record is a pending write to a key that the graph does not have, so it is stored and never applied.
import type { Write } from '../compat/task-config.ts';
import { checkVersion } from '../reply/marks.ts';

export const writtenTo = (name: string, writes: readonly Write[]): any[] =>
  writes.flatMap(([key, value]) => (key === name ? value : []));

/** The records of this name among the writes of these tasks. Throws on one in an unknown format. */
export function recordsIn<Record>(tasks: Iterable<Write[]>, name: string): Record[] {
  const records = writtenTo(name, [...tasks].flat());
  records.forEach(checkVersion);
  return records;
}
