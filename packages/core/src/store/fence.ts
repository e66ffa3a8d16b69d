import type { Key } from '../policy/lock-keys.ts';

interface Holder {
  readonly fence: number | undefined;
  readonly request: { readonly keys: readonly Key[] };
}

/**
 * The fence of a call whose keys all lie under its ancestors'. A higher one would make a database
 * refuse the ancestor's next write.
 */
export function inheritedFence(
  keys: readonly Key[],
  ancestors: readonly Holder[],
): number | undefined {
  let fence: number | undefined;
  for (const key of keys) {
    if (key.internal || key.role) continue;
    const forms = [key, ...withoutScope(key, keys)];
    const holder = ancestors.find(({ request }) =>
      request.keys.some((held) => forms.some((form) => covers(held, form))),
    );
    if (holder?.fence === undefined) return undefined;
    fence = Math.max(fence ?? 0, holder.fence);
  }
  return fence;
}

/**
 * An unscoped key covers its namesake in every scope. The two meet in a tree where the scoped key is
 * present without its scope, and so has a shorter path.
 */
const withoutScope = ({ text, write, path }: Key, keys: readonly Key[]): Key[] =>
  keys.filter(
    (other) =>
      other.role === 'presence' &&
      other.text === text &&
      other.write === write &&
      other.path.length < path.length,
  );

const covers = (held: Key, key: Key): boolean =>
  held.role !== 'presence' &&
  held.tree === key.tree &&
  (held.write || !key.write) &&
  held.path.every((segment, i) => segment === key.path[i]);
