// The names of a store's queues, and the form of their entries. Both are part of the stored format.
import { hash } from 'node:crypto';
import { type KeyNode, KeyTrie } from '../policy/key-trie.ts';
import { type Key, outlastsCall } from '../policy/lock-keys.ts';
import type { PermitSpec, PermitState } from './backend.ts';

/** A deeper key is cut to this many segments, which only makes it conflict with more. */
const MAX_KEY_DEPTH = 64;

/** The first letter of a queue's name says what it is for. */
export const QUEUE = {
  key: 'k',
  pool: 'p',
  rate: 'r',
  /** Followed by a permit's id: its descendants that wait, and the waiters that its end wakes. */
  descendants: 'd',
  watchers: 'w',
  /** Followed by a lease's id: its permits, and those of them that were woken. */
  permits: 'l',
  woken: 'a',
} as const;

/**
 * A place in a queue is an entry, `queue rank id`, so one sorted set holds every queue in order. A
 * waiter's rank ends in the number of its arrival.
 */
export const RANK = { abandoned: '0', running: '1', waiting: '2' } as const;

export const waitingRank = (arrival: number): string =>
  RANK.waiting + String(arrival).padStart(16, '0');

const STATES: PermitState[] = ['abandoned', 'running', 'waiting'];

export interface Entry {
  queue: string;
  rank: string;
  id: string;
  state: PermitState;
}

export function parseEntry(entry: string): Entry {
  const [queue, rank, id] = entry.split(' ') as [string, string, string];
  return { queue, rank, id, state: STATES[Number(rank[0])]! };
}

/** Text from a model never reaches a queue's name. A collision would only make a call wait. */
export const digest = (text: string): string => hash('sha256', text, 'base64url').slice(0, 16);

/** Gives each cell of the trie of keys a queue, so that the store finds conflicts as memory does. */
export function keyQueues(given: readonly Key[]): Pick<PermitSpec, 'joins' | 'keys'> {
  const keys = given.map((key) => ({ ...key, path: key.path.slice(0, MAX_KEY_DEPTH) }));
  const trie = new KeyTrie<string>();
  for (const key of keys) nameQueues(trie.nodeOf(key));
  const joins = new Set<string>();
  trie.join(keys, (queue) => (joins.add(queue!), queue!));

  const seen = new Set<string>();
  const avoids = new Map<Key, string[]>(keys.map((key) => [key, []]));
  trie.forEachConflict(keys, (queue, key) => {
    if (!seen.has(queue)) avoids.get(key)!.push(queue);
    seen.add(queue);
  });
  return {
    joins: [...joins],
    keys: keys.map((key) => ({
      text: key.text.toWellFormed(),
      internal: key.internal,
      endsWithCall: outlastsCall(key) ? undefined : true,
      avoids: avoids.get(key)!,
    })),
  };
}

/** Names the cells of a node and of those above it, and gives the stem of its own. */
function nameQueues(node: KeyNode<string>): string {
  const stem = node.parent ? digest(`${nameQueues(node.parent)}/${node.name}`) : node.name;
  node.writers = `${QUEUE.key}${stem}0`;
  node.readers = `${QUEUE.key}${stem}1`;
  node.writersBelow = `${QUEUE.key}${stem}2`;
  node.readersBelow = `${QUEUE.key}${stem}3`;
  return stem;
}
