import type { LockTable } from '../locks/lock-table.ts';
import type { SeenTable } from '../types/seen-table.ts';
import type { Records } from './records.ts';

/**
 * Shares keys, limits, rates and `once` records among processes. Get one from `fileStore`,
 * `redisStore` or `postgresStore`.
 */
export interface Store {
  /**
   * Fails the calls that wait, and gives up this process's keys and its connections or files. First it
   * waits up to `timeoutMs`, 30 s by default, for the running bodies that have a record or write keys.
   */
  close(options?: { timeoutMs?: number }): Promise<void>;
  /** How long a resumed pause, and what a conversation has seen, are remembered. */
  readonly keepPausesMs: number;
}

/** What a scheduler uses of a store. Users do not see it, so it may change. */
export interface StoreInternals extends Store {
  readonly locks: LockTable;
  readonly seen: SeenTable;
  readonly records: Records;
  /** A result or an error as text. It is the store's, since it needs Node. Throws if it cannot be kept whole. */
  readonly encode: (value: unknown, part: 'result' | 'error', maxBytes: number) => string;
  readonly decode: (text: string) => unknown;
  /** Lets a task use the store one last time when it closes, until the returned function is called. */
  beforeClose(task: () => Promise<void>): () => void;
  /** Whether any process has used this folder or namespace. It creates nothing. */
  exists(): Promise<boolean>;
}
