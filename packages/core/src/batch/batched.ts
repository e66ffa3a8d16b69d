import { lineage, runningCall } from '../execution/running-call.ts';
import { POLICY_CHECKS } from '../policy/policy-checks.ts';
import type { ToolPolicy } from '../policy/policy.ts';
import { signalIn } from '../util/abort.ts';
import { checkCount, checkFunction, checkOptions } from '../util/checks.ts';
import { BatchQueue, type BatchSettings } from './batch-queue.ts';
import { BatchItem } from './batch-item.ts';
import { type BatchFunction, resultsOf } from './request.ts';

/** The options of `batched`. Its `rate` and `limit` count requests, across the calls' scheduler. */
export interface BatchOptions extends Pick<ToolPolicy, 'rate' | 'limit'> {
  /** The most items in one request. Default no bound. */
  max?: number;
}

/** By its `stack`, so that a result which merely has a name and a message stays. */
type WithoutErrors<Result> = Result extends Error
  ? 'stack' extends keyof Result
    ? never
    : Result
  : Result;

const CHECKS = { max: checkCount, rate: POLICY_CHECKS.rate, limit: POLICY_CHECKS.limit };

/**
 * Makes the body of a tool whose calls become one request when they run together. `request` returns
 * one result for each item, and an `Error` among them fails only that call.
 */
export function batched<Args, Result>(
  request: BatchFunction<Args, Result>,
  options: BatchOptions = {},
): (args: Args, context?: unknown) => Promise<WithoutErrors<Result>> {
  checkFunction(request, 'request');
  checkOptions(options, 'options', CHECKS);
  const { max = Infinity, limit, rate } = options;
  /** By scheduler, run and context: a nested step with another context may be another tenant's. */
  const queues = new WeakMap<object, Map<string, Map<unknown, BatchQueue>>>();
  let settings: BatchSettings | undefined;

  function queueFor({ step, running }: BatchItem): BatchQueue {
    const {
      run,
      options: { context },
    } = step;
    // An item inside a request borrows its slot, and so must not queue behind those that wait for it.
    const owner = lineage(running).find(({ sharedPermits }) => sharedPermits) ?? step.settings;
    const byRun = queues.get(owner) ?? new Map<string, Map<unknown, BatchQueue>>();
    const byContext = byRun.get(run.id) ?? new Map<unknown, BatchQueue>();
    const open = byContext.get(context);
    if (open) return open;

    // Every process must count its requests under one name, and a function has none.
    settings ??= { request, max, limit, rate, name: running.call.name };
    const queue = new BatchQueue(settings, step, () => {
      byContext.delete(context);
      if (byContext.size === 0) byRun.delete(run.id);
    });
    queues.set(owner, byRun.set(run.id, byContext.set(context, queue)));
    return queue;
  }

  async function sendAlone(args: Args, signal = new AbortController().signal): Promise<unknown> {
    const [result] = resultsOf(await request([args], { signal, context: undefined }), 1);
    if (result instanceof Error) throw result;
    return result;
  }

  return function body(...given) {
    const [args, context] = given;
    const [running] = lineage(runningCall(context) ?? runningCall());
    if (!running) return sendAlone(args, signalIn([context])) as Promise<never>;
    const item = new BatchItem(running, body, given);
    queueFor(item).add(item);
    return item.result as Promise<never>;
  };
}
