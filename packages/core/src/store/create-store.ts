import { decodePayload, encodePayload, payloadText } from '../serialization/payload.ts';
import { type Check, checkOptions, expecting, MAX_TIMER_MS } from '../util/checks.ts';
import type { Backend } from './backend.ts';
import { storedSeenTable } from './seen.ts';
import { closedError, StoreLockTable } from './store-lock-table.ts';
import type { Store, StoreInternals } from './store.ts';

const DAY_MS = 24 * 60 * 60 * 1000;
const DEFAULT_KEEP_PAUSES_MS = 30 * DAY_MS;
const DEFAULT_CLOSE_TIMEOUT_MS = 30_000;
const MIN_LEASE_MS = 100;

export interface StoreOptions {
  /** How long a resumed pause, and what a conversation has seen, are remembered. Default: 30 days. */
  keepPausesMs?: number;
}

export const STORE_CHECKS: Record<keyof StoreOptions, Check> = {
  keepPausesMs: /* @__PURE__ */ expecting(
    'a finite number above 0',
    (value) => Number.isFinite(value) && Number(value) > 0,
  ),
};

export const checkLeaseMs: Check = /* @__PURE__ */ expecting(
  `a number from ${MIN_LEASE_MS} to ${DAY_MS}`,
  (value) => typeof value === 'number' && value >= MIN_LEASE_MS && value <= DAY_MS,
);

const CLOSE_CHECKS = {
  timeoutMs: /* @__PURE__ */ expecting(
    'a number of 0 or more',
    (value) => typeof value === 'number' && value >= 0,
  ),
};

/** Makes a store of a backend, which it does not use until a call needs it. */
export function createStore(backend: Backend, options: StoreOptions): Store {
  const { keepPausesMs = DEFAULT_KEEP_PAUSES_MS } = options;
  const locks = new StoreLockTable(backend);
  const lastTasks = new Set<() => Promise<void>>();
  let closed: Promise<void> | undefined;

  /** While `close` waits for running calls, they may still use the store. */
  function openBackend(): Backend {
    if (closed) throw closedError();
    return backend;
  }

  const store: StoreInternals = {
    locks,
    records: {
      get: async (id) => openBackend().records.get(id),
      swap: async (id, expected, next) => openBackend().records.swap(id, expected, next),
      list: async (cursor) => openBackend().records.list(cursor),
    },
    seen: storedSeenTable(openBackend, keepPausesMs),
    encode: (value, part, maxBytes) =>
      payloadText(encodePayload(value, { name: 'once', part, maxBytes })),
    decode: decodePayload,
    keepPausesMs,
    beforeClose(task) {
      lastTasks.add(task);
      return () => void lastTasks.delete(task);
    },
    exists: async () => openBackend().exists(),
    async close(closeOptions = {}) {
      checkOptions(closeOptions, 'options', CLOSE_CHECKS);
      await atMost(closeOptions.timeoutMs ?? DEFAULT_CLOSE_TIMEOUT_MS, locks.drain());
      // A step that ends meanwhile adds one.
      while (lastTasks.size > 0) {
        const tasks = [...lastTasks];
        lastTasks.clear();
        await Promise.allSettled(tasks.map((task) => task()));
      }
      closed ??= Promise.resolve().then(() => {
        // The signals of running calls fire before anybody else can have their keys.
        locks.endLease();
        return backend.close();
      });
      return closed;
    },
  };
  return store;
}

async function atMost(ms: number, work: Promise<void>): Promise<void> {
  if (ms === 0) return;
  const timeout = Promise.withResolvers<void>();
  const timer = setTimeout(timeout.resolve, Math.min(ms, MAX_TIMER_MS));
  await Promise.race([work, timeout.promise]);
  clearTimeout(timer);
}
