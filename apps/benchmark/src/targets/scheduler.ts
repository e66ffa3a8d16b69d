// What core itself costs, in time and in memory.
import assert from 'node:assert/strict';
import { getEventListeners } from 'node:events';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import {
  createScheduler,
  type Outcome,
  type Scheduler,
  type ToolPolicy,
} from '@parallel-tools/core';
import pLimit from 'p-limit';
import { criticalPath } from '../critical-path.ts';
import { seededIntegers } from '../random.ts';
import { halved, scaled } from '../sampling.ts';
import { callsTo, numbers } from './steps.ts';
import {
  absolute,
  atMost,
  collectGarbage,
  medianTimes,
  ms,
  perCall,
  ratio,
  under,
  type Figure,
  type Quantity,
  type Target,
} from './target.ts';

const SHAPES = {
  'no keys': {},
  'one key': { writes: 'row' },
  'a key each': { writes: ({ n }) => `row/${n}` },
  'readers of / between writers': {
    reads: ({ n }) => (n % 2 ? '/' : []),
    writes: ({ n }) => (n % 2 ? [] : `row/${n}`),
  },
} satisfies Record<string, ToolPolicy<{ n: number }>>;

const tools = { work: async () => {} };

function schedulerFor(policy: ToolPolicy<any>): Scheduler {
  return createScheduler({ policies: { work: { concurrent: true, ...policy } } });
}

function noOpStep(count: number, scheduler: Scheduler): () => Promise<Outcome[]> {
  const calls = callsTo('work', numbers(count));
  return () => scheduler.settle(calls, tools);
}

function expectAllOk(outcomes: Outcome[]): void {
  const ok = outcomes.length > 0 && outcomes.every(({ status }) => status === 'ok');
  assert.ok(ok, 'A call did not end well.');
}

export const overhead: Target = async (context) => {
  const inputs = numbers(10_000);
  const limit = pLimit(16);
  const smallStep = noOpStep(40, schedulerFor(SHAPES['a key each']));
  async function inSmallSteps(): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    while (outcomes.length < inputs.length) outcomes.push(...(await smallStep()));
    return outcomes;
  }
  const times = await medianTimes<'plain' | 'keyed' | 'small' | 'p-limit', unknown[]>(
    {
      plain: noOpStep(inputs.length, schedulerFor(SHAPES['no keys'])),
      keyed: noOpStep(inputs.length, schedulerFor(SHAPES['a key each'])),
      small: inSmallSteps,
      'p-limit': () => limit.map(inputs, tools.work),
    },
    context,
    (results, name) => name === 'p-limit' || expectAllOk(results as Outcome[]),
  );
  const baseline = ms(times['p-limit']);
  return [
    ratio('10,000 no-op calls, no keys', ms(times.plain), ['p-limit(16)', baseline]),
    ratio('10,000 no-op calls, a key each', ms(times.keyed), ['p-limit(16)', baseline]),
    ratio('the same in steps of 40', ms(times.small), ['p-limit(16)', baseline]),
  ];
};

export const scaling: Target = async (context) => {
  const figures: Figure[] = [];
  const count = scaled(10_000, context);
  for (const [shape, policy] of Object.entries(SHAPES)) {
    const scheduler = schedulerFor(policy);
    const steps = { small: noOpStep(count, scheduler), large: noOpStep(10 * count, scheduler) };
    const times = await medianTimes(steps, halved(context), expectAllOk);
    const [small, large] = [perCall(times.small, count), perCall(times.large, 10 * count)];
    figures.push(ratio(`a call of 100,000, ${shape}`, large, ['of 10,000', small], atMost(5)));
  }
  return figures;
};

export const contention: Target = async (context) => {
  const scheduler = schedulerFor(SHAPES['one key']);
  const calls = callsTo('work', [{}]);
  const runsOnOneKey = (count: number) => async () => {
    // The first run holds the key until all the others wait for it.
    const runs = [scheduler.settle(calls, { work: () => nextTurn() })];
    while (runs.length < count) runs.push(scheduler.settle(calls, tools));
    return (await Promise.all(runs)).flat();
  };
  const steps = { few: runsOnOneKey(1000), many: runsOnOneKey(10_000) };
  const times = await medianTimes(steps, context, expectAllOk);
  const [few, many] = [perCall(times.few, 1000), perCall(times.many, 10_000)];
  return [ratio('a run of 10,000 waiting on one key', many, ['of 1,000', few], atMost(5))];
};

export const memory: Target = async (context) => {
  const scheduler = schedulerFor({ writes: (n: number) => `row/${n}`, timeoutMs: 60_000 });
  const { signal } = new AbortController();
  let next = 0;
  async function runSteps(count: number) {
    for (let step = 0; step < count; step++) {
      const keys = Array.from({ length: 100 }, () => next++);
      expectAllOk(await scheduler.settle(callsTo('work', keys), tools, { signal }));
    }
  }
  async function held() {
    await nextTurn();
    collectGarbage();
    const timers = process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout');
    const handles = timers.length + getEventListeners(signal, 'abort').length;
    return { bytes: process.memoryUsage().heapUsed, handles };
  }

  const before = await held();
  await runSteps(scaled(10_000, context));
  const after = await held();
  // Keeps the scheduler reachable, so that what it retains was counted.
  await runSteps(1);

  const growth: Quantity = { value: (after.bytes - before.bytes) / 1e6, unit: 'MB' };
  const leftOver: Quantity = { value: Math.max(0, after.handles - before.handles), unit: '' };
  return [
    absolute('heap growth over a million calls with distinct keys', growth, under(5)),
    absolute('timers and listeners left after them', leftOver, atMost(0)),
  ];
};

export const keyedStep: Target = async (context) => {
  const random = seededIntegers();
  const key = () => `table${random(1, 4)}/${random(1, 6)}`;
  const plans = numbers(60).map(() => ({
    ms: random(30, 70),
    reads: [key()],
    writes: random(0, 1) ? [key()] : [],
  }));
  type Plan = (typeof plans)[number];
  const policy: ToolPolicy<Plan> = { reads: (plan) => plan.reads, writes: (plan) => plan.writes };
  const calls = callsTo('work', plans);
  const scheduler = schedulerFor(policy);

  const step = () => scheduler.settle(calls, { work: (plan: Plan) => sleep(plan.ms) });
  const times = await medianTimes({ step }, context, expectAllOk);
  const best = criticalPath(
    calls,
    { work: { concurrent: true, ...policy } },
    (at) => plans[at]!.ms,
  );
  return [ratio('60 calls, random keys', ms(times.step), ['critical path', ms(best)], atMost(1.1))];
};
