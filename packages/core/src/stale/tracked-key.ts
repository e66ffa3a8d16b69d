// The keys of a call that a conversation can see or change, and their ids in a `SeenTable`.
import { kindOf, type PolicyKey, segmentsOf, textOf } from '../policy/keys.ts';

/** A deeper key is watched at this depth, which only makes more writes count. */
const MAX_DEPTH = 64;

export interface TrackedKey {
  /** As the policy gave it. */
  readonly text: string;
  /** As a model should read it. */
  readonly label: string;
  /** The same for every spelling of the key, in its scope. */
  readonly id: string;
  readonly scope: string | undefined;
  readonly segments: readonly string[];
  /** It is `/`, widened or shared, and so is checked only under `ifUnchanged: true`. */
  readonly isOnlyLock: boolean;
}

export function trackedKeys(
  keys: readonly PolicyKey[],
  callScope: string | undefined,
): TrackedKey[] {
  const byId = new Map<string, TrackedKey>();
  for (const key of keys) {
    if (typeof key !== 'string' && key.lockOnly) continue;
    const [text, kind] = [textOf(key), kindOf(key)];
    const scope = kind === 'shared' ? undefined : callScope;
    const segments = segmentsOf(text);
    const isOnlyLock = segments.length === 0 || kind === 'shared' || kind === 'widened';
    const label = typeof key === 'string' ? key : (key.label ?? text);
    const id = [sideOf(scope), ...segments].join('/');
    byId.set(id, { text, label, id, scope, segments, isOnlyLock });
  }
  return [...byId.values()];
}

// Like its lock, an unscoped key meets its namesake in every scope. So a write is logged twice: for
// its own scope or lack of one, and for all.
const ALL = 'all';
const sideOf = (scope: string | undefined): string => JSON.stringify(scope ?? null);

/** The logs in which a write of this key shows. */
export function watchIdsOf({ scope, segments }: TrackedKey): string[] {
  const sides = scope === undefined ? [ALL] : [sideOf(scope), sideOf(undefined)];
  return sides.map((side) => [side, ...segments.slice(0, MAX_DEPTH)].join('/'));
}

/** The logs that a write of these keys goes into: their own, and those of the keys above them. */
export function changeIdsOf(keys: readonly TrackedKey[]): string[] {
  const ids = new Set<string>();
  for (const { scope, segments } of keys) {
    for (let id of [sideOf(scope), ALL]) {
      ids.add(id);
      for (const segment of segments.slice(0, MAX_DEPTH)) ids.add((id += `/${segment}`));
    }
  }
  return [...ids];
}
