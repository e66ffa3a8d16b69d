import type { Database } from './database.ts';
import type { PermitSpec } from '../../store/engine.ts';
import { type Entry, parseEntry, QUEUE, RANK, waitingRank } from '../../store/queues.ts';

export interface Grant {
  fence: number;
  pool: string | undefined;
}

export interface StoredPermit {
  spec: PermitSpec;
  lease: string;
  arrival: number;
  grant?: Grant;
  entries: string[];
  /** Its turns at its keys, while it waits for an abandoned body and holds up nobody. */
  setAside?: string[];
}

export const entriesIn = (queues: string[], rank: string, id: string): string[] =>
  queues.map((queue) => `${queue} ${rank} ${id}`);

/** After every rank. */
export const END = '3';

const OCCUPIED = `
  SELECT value FROM json_each(?)
  WHERE EXISTS (SELECT 1 FROM entries WHERE entry > value || ' ' AND entry < value || '!')`;

/** Permits and their queues, within one transaction. */
export class QueueTable {
  /** The ids of the permits that it woke. */
  readonly woken = new Set<string>();
  readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** The entries of a queue from one rank up to another. A negative `count` is from the end. */
  range(queue: string, from = '', to = END, count?: number): string[] {
    const order = count !== undefined && count < 0 ? 'DESC' : 'ASC';
    return this.db.column<string>(
      `SELECT entry FROM entries WHERE entry >= ? AND entry < ? ORDER BY entry ${order}`,
      [`${queue} ${from}`, `${queue} ${to}`],
      count && Math.abs(count),
    );
  }

  /** Those of the queues that are not empty. */
  occupied(queues: string[]): string[] {
    return this.db.column(OCCUPIED, [JSON.stringify(queues)]);
  }

  firstWaiter(queue: string): Entry | undefined {
    return this.range(queue, RANK.waiting, END, 1).map(parseEntry)[0];
  }

  get(id: string): StoredPermit | undefined {
    const json = this.db.value<string>('SELECT json FROM permits WHERE id = ?', id);
    return json === undefined ? undefined : JSON.parse(json);
  }

  /** Replaces a permit's entries, and wakes the next in each pool or rate that it leaves. */
  save(permit: StoredPermit, entries: string[]): void {
    const { id } = permit.spec;
    const kept = new Set(entries);
    const removed = permit.entries.filter((entry) => !kept.has(entry));
    for (const entry of removed) this.db.run('DELETE FROM entries WHERE entry = ?', entry);
    for (const entry of entries) this.db.run('INSERT OR IGNORE INTO entries VALUES (?)', entry);

    permit.entries = entries;
    if (entries.length === 0) this.db.run('DELETE FROM permits WHERE id = ?', id);
    else this.db.run('REPLACE INTO permits VALUES (?, ?)', id, JSON.stringify(permit));

    for (const entry of removed.filter(isInLine)) {
      const next = this.firstWaiter(parseEntry(entry).queue);
      if (next && next.id !== id) this.#wake(next.id);
    }
  }

  release(id: string, keeps: readonly string[] = []): void {
    const permit = this.get(id);
    if (!permit) return;
    const queues = keeps.length > 0 ? [QUEUE.permits + permit.lease, ...keeps] : [];
    this.save(permit, entriesIn(queues, RANK.abandoned, id));
    this.wakeAll(QUEUE.watchers + id);
  }

  wakeAll(queue: string): void {
    for (const entry of this.range(queue, RANK.waiting)) this.#wake(parseEntry(entry).id);
  }

  /** A number above every earlier one, even if the files have been deleted since. */
  nextNumber(): number {
    // RETURNING would build a temporary table, which costs more than a second statement.
    this.db.run('UPDATE counter SET last = max(last + 1, ?)', Date.now() * 1000);
    return this.db.value<number>('SELECT last FROM counter')!;
  }

  #wake(id: string): void {
    const permit = this.get(id)!;
    const { entries, setAside = [] } = permit;
    const mark = wokenMark(permit);
    if (entries.includes(mark)) return;
    permit.setAside = undefined;
    this.save(permit, [...entries, ...setAside, mark]);
    this.woken.add(id);
  }
}

/** The entry by which a heartbeat finds a waking whose message was lost. */
export const wokenMark = ({ spec, lease, arrival }: StoredPermit): string =>
  entriesIn([QUEUE.woken + lease], waitingRank(arrival), spec.id)[0]!;

const isInLine = (entry: string): boolean => entry[0] === QUEUE.pool || entry[0] === QUEUE.rate;
