import type { Limit, LockTable } from '../locks/lock-table.ts';
import { MemoryLockTable } from '../locks/memory/memory-lock-table.ts';
import { chooseDriver, driverFromEnvironment, type DriverOption } from '../types/driver.ts';
import { MemoryRecords } from '../once/memory-records.ts';
import type { CallRecords } from '../once/record.ts';
import { storedRecords } from '../once/stored-records.ts';
import type { StoreInternals } from '../store/store.ts';
import { SCHEDULER_CHECKS, type SchedulerOptions } from './options.ts';
import { PolicyTable } from '../policy/policy-table.ts';
import { MemorySeenTable } from '../stale/memory-seen-table.ts';
import type { SeenTable } from '../types/seen-table.ts';
import { asyncHooks } from '../util/async-context.ts';
import { sharedState } from '../util/shared-state.ts';
import { uniqueId } from '../util/unique-id.ts';
import { callSafely } from '../util/call-safely.ts';
import { checkOptions, refuse } from '../util/checks.ts';

/** What calls leave for later calls. It lives in a store, in one scheduler, or in the process. */
interface Tables {
  readonly locks: LockTable;
  readonly records: CallRecords;
  readonly seen: SeenTable;
}

/** What the steps of one scheduler share. */
export interface Settings extends Omit<SchedulerOptions, 'policies' | 'store'>, Tables {
  readonly policies: PolicyTable;
  readonly store?: StoreInternals | undefined;
  readonly schedulerLimit?: Limit | undefined;
  /** Set for an adapter that shares the process's tables: names what stays its own in them. */
  readonly owner?: string | undefined;
  readonly skipDependents: boolean;
  readonly driver: DriverOption;
}

export function settingsFrom(options: SchedulerOptions, { sharesProcess = false } = {}): Settings {
  checkOptions(options, 'options', SCHEDULER_CHECKS);
  const { limit } = options;
  const store = options.store as StoreInternals | undefined;
  // Where nesting cannot be seen, a sub-agent would wait for the keys of its own parent.
  const isShared = sharesProcess && !store && asyncHooks !== undefined;
  return {
    ...options,
    ...(store ? tablesIn(store) : isShared ? processTables() : memoryTables()),
    store,
    policies: new PolicyTable(options.policies, options.scope),
    schedulerLimit: limit === undefined ? undefined : { name: uniqueId(), calls: limit },
    owner: isShared ? `${uniqueId()}:` : undefined,
    skipDependents: options.skipDependents ?? true,
    driver: chooseDriver(options.driver, driverFromEnvironment()),
  };
}

/** These are made on import, which a wrong `PARALLEL_TOOLS_DRIVER` must not break. */
export function defaultSettings(): Settings {
  return {
    ...processTables(),
    policies: new PolicyTable(),
    skipDependents: true,
    get driver() {
      return chooseDriver(driverFromEnvironment());
    },
  };
}

function tablesIn(store: StoreInternals): Tables {
  return {
    locks: store.locks,
    records: storedRecords(store),
    seen: store.seen,
  };
}

function memoryTables(): Tables {
  return {
    locks: new MemoryLockTable(),
    records: new MemoryRecords(),
    seen: new MemorySeenTable(),
  };
}

function processTables(): Tables {
  return sharedState('process-tables.v1', memoryTables);
}

/** The settings of `scheduler.extend`. Its tables stay those of `base`. */
export function extendSettings(base: Settings, options: SchedulerOptions): Settings {
  checkOptions(options, 'options', SCHEDULER_CHECKS);
  const { store = base.store, tracer = base.tracer, maxWaitMs = base.maxWaitMs } = options;
  if (store !== base.store) refuse('options.store', 'the store of the extended scheduler', store);
  const listeners = [base.onEvent, options.onEvent].filter((listener) => listener !== undefined);
  return {
    ...base,
    policies: base.policies.extend(options),
    driver: chooseDriver(options.driver, base.driver),
    scope: options.scope ?? base.scope,
    conversation: options.conversation ?? base.conversation,
    maxWaitMs,
    tracer,
    onEvent:
      listeners.length > 1
        ? (event) => listeners.forEach((each) => callSafely(each, event))
        : listeners[0],
  };
}
