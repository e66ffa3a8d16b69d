// Turns a policy's keys into the paths that the order and the lock tables compare.
import type { Footprint } from './footprint.ts';
import { kindOf, type PolicyKey, segmentsOf, textOf } from './keys.ts';

/** A path that a call reads or writes. Two in one tree overlap when one is a prefix of the other. */
export interface Key {
  /** As the policy gave it, without the scope. */
  text: string;
  tree: string;
  /** No segment is empty. */
  path: readonly string[];
  write: boolean;
  /** A `probe` only waits for others, and a `presence` only makes others wait. Default both. */
  role?: 'probe' | 'presence' | undefined;
  /** Set for a key of core's own, which users never see. */
  internal?: true;
  /** It is freed when the call has its outcome, even if the body runs on. */
  endsWithCall?: true;
}

/** Stores name their queues after these. */
const TREE = { main: '/', unscoped: 'u', scoped: 's', disk: 'd', internal: '!' } as const;

/**
 * `owner` names an adapter that shares the process's lock table. It has trees of its own, in which
 * its ready policies' keys meet its other keys, and no other adapter's.
 */
export function keysOf({ reads, writes, scope }: Footprint, owner?: string): Key[] {
  const keys: Key[] = [];
  for (const key of writes) keys.push(...expand(key, true, scope, owner));
  for (const key of reads) keys.push(...expand(key, false, scope, owner));
  return keys;
}

/** A key that no policy can name. `id` is one segment, whatever it contains. */
export function internalKey(id: string, write: boolean): Key {
  return { text: '', tree: TREE.internal, path: [id], write, internal: true };
}

/** Whether a body that runs on after its call has ended keeps this key. */
export const outlastsCall = (key: Key): boolean => key.write && !key.endsWithCall;

function expand(key: PolicyKey, write: boolean, scope?: string, owner?: string): Key[] {
  const text = textOf(key);
  const kind = kindOf(key);
  const path = segmentsOf(text);

  // In the main tree a key lies under its scope. An unscoped key must also overlap its namesake in
  // every scope, so each side shows its bare keys in a tree that only the other side looks at.
  const isScoped = scope !== undefined && kind !== 'shared';
  const inTrees = (prefix: string): Key[] => [
    { text, write, tree: prefix + TREE.main, path: isScoped ? [scope, ...path] : path },
    { text, write, tree: prefix + TREE.scoped, path, role: isScoped ? 'presence' : 'probe' },
    { text, write, tree: prefix + TREE.unscoped, path, role: isScoped ? 'probe' : 'presence' },
  ];

  if (kind === 'disk') return [{ text, write, tree: TREE.disk, path }];
  if (owner === undefined) return inTrees('');
  return kind === 'ready' ? inTrees(owner) : [...inTrees(''), ...inTrees(owner)];
}
