import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import * as deadlock from '../src/locks/deadlock.ts';
import { KeyLocks } from '../src/locks/memory/key-locks.ts';
import { RateBuckets } from '../src/locks/memory/rate-buckets.ts';
import { SlotPool } from '../src/locks/memory/slot-pool.ts';
import * as lockKeys from '../src/policy/lock-keys.ts';
import * as turns from '../src/step/turns.ts';
import { DeadlockWatch } from '../src/store/deadlock-watch.ts';
import { SchedulerSlot } from '../src/store/scheduler-slot.ts';
import { sample } from './simulation/chance.ts';
import { simulate } from './simulation/play.ts';
import { servers, serversWithOrphans } from './simulation/servers.ts';

vi.setConfig({ testTimeout: process.env.SIMULATION_RUNS ? 0 : 120_000 });
beforeEach(() => void vi.useFakeTimers());
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

const CALM = ['ok', 'failed', 'skipped'];
const ONLY_LIMITS = { keyless: true, tools: ['plain', 'single', 'pair'] };

test.each([
  ['in memory', {}, 1],
  ['in memory, with failures, timeouts and aborts', { faults: true }, 1],
  ['in memory, with scopes and shared keys', { scopes: true, faults: true }, 1],
  ['on a store', { store: true, scopes: true }, 0.5],
  [
    'on a store, with failures, timeouts and aborts',
    { store: true, scopes: true, faults: true },
    0.5,
  ],
  ['on a store, under both kinds of limit', { store: true, ...ONLY_LIMITS }, 1],
])('random servers keep every rule %s', async (_, features, share) => {
  const statuses = new Set();
  let deadlocks = 0;
  for (const [index, server] of (await sample(servers(features), share)).entries()) {
    const result = await simulate(server);
    expect(result.broken, `server ${index}`).toEqual([]);
    deadlocks += result.deadlocks;
    for (const status of result.statuses) statuses.add(status);
  }
  expect(statuses).toEqual(new Set(features.faults ? [...CALM, 'aborted'] : CALM));
  expect(deadlocks).toBeGreaterThan(0);
});

test('a step that outlives its parent waits for keys as any other does', async () => {
  for (const [index, server] of (await sample(serversWithOrphans())).entries()) {
    expect((await simulate(server)).broken, `server ${index}`).toEqual([]);
  }
});

test('nested calls that have passed a waiter do not wake each other without end', async () => {
  const call = (name, more) => ({ name, reads: [], writes: [], ms: 1, steps: [], ...more });
  const step = (after, ...calls) => ({ after, signal: 'none', calls });
  const readers = Array.from({ length: 8 }, () => call('single', { reads: [{ key: 'a' }] }));
  const parent = call('plain', { reads: [{ key: 'a' }], steps: [step(2, ...readers)] });
  const runs = [step(0, parent), step(1, call('plain', { writes: [{ key: 'a' }] }))];
  expect((await simulate({ runs, network: { processes: 1, delays: [0] } })).broken).toEqual([]);
});

/** Rewrites each call that has nested steps. */
const withParents = (step, change) => ({
  ...step,
  calls: step.calls.map((call) =>
    call.steps.length === 0
      ? call
      : { ...call, ...change, steps: call.steps.map((inner) => withParents(inner, change)) },
  ),
});

test.each([
  ['only hold slots', { name: 'plain', reads: [], writes: [] }],
  ['hold every key', { name: 'plain', writes: [{ key: '/' }] }],
])('no deadlock is reported where parents %s', async (_, change) => {
  for (const [index, { limit, runs }] of (await sample(servers(), 0.5)).entries()) {
    const result = await simulate({ limit, runs: runs.map((step) => withParents(step, change)) });
    expect(result, `server ${index}`).toMatchObject({ broken: [], deadlocks: 0 });
  }
});

const keys = KeyLocks.prototype;
const { keysOf } = lockKeys;
const withoutProbes = (...args) => keysOf(...args).filter(({ role }) => role !== 'probe');
const { look } = DeadlockWatch.prototype;
function onlyFirstLook() {
  return (this.firstLook ??= look.call(this));
}
const ownTurn = () => lockKeys.internalKey(crypto.randomUUID(), true);

test.each([
  ['ignores keys', 'overlap', {}, keys, 'waitOfTopLevel', () => undefined],
  ['ignores the keys of nested calls', 'overlap', {}, keys, 'waitOfNested', () => undefined],
  [
    'frees the keys of a timed-out body',
    'overlap',
    { faults: true },
    keys,
    'abandon',
    keys.release,
  ],
  [
    'keeps a shared key from the scopes',
    'overlap',
    { scopes: true },
    lockKeys,
    'keysOf',
    withoutProbes,
  ],
  ['lets unmarked calls overlap', 'turn ignored', {}, turns, 'turnKey', ownTurn],
  ['ignores limits', 'limit passed', {}, SlotPool.prototype, 'hasRoomFor', () => true],
  ['ignores rates', 'rate passed', {}, RateBuckets.prototype, 'queueFor', () => undefined],
  ['sees no cycles', 'hang', {}, deadlock, 'findDeadlock', () => undefined],
  ['sees no cycles on a store', 'hang', { store: true }, deadlock, 'findDeadlock', () => undefined],
  [
    'lets its slot go round among waiters',
    'without end',
    { store: true, scopes: true },
    SchedulerSlot.prototype,
    'awaitOthersAnswer',
    () => false,
  ],
  [
    'sees no cycle at a second wait on a store',
    'hang',
    { store: true, ...ONLY_LIMITS },
    DeadlockWatch.prototype,
    'look',
    onlyFirstLook,
  ],
  ['forgets which nested calls gave way', 'hang', {}, keys, 'reviewLeaders', () => {}],
])('it notices a scheduler that %s', async (_, rule, features, owner, name, fault) => {
  vi.spyOn(owner, name).mockImplementation(fault);
  let noticed = false;
  for (const server of await sample(servers(features), 5)) {
    noticed = (await simulate(server)).broken.some((each) => each.includes(rule));
    if (noticed) break;
  }
  expect(noticed).toBe(true);
});
