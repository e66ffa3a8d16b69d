// What a call asks of the lock table, beside the keys of its policy.
import type { LockRequest } from '../locks/lock-table.ts';
import { internalKey, type Key } from '../policy/lock-keys.ts';
import type { ToolPolicy } from '../policy/policy.ts';
import type { ScheduledCall } from './scheduled-call.ts';
import type { OrderedStep } from './step.ts';
import { turnKey } from './turns.ts';

/** `name` is what the limit is counted under. */
export function limitOf(
  step: OrderedStep,
  name: string,
  limit: ToolPolicy['limit'],
): LockRequest['limit'] {
  if (limit === undefined || limit === Infinity) return undefined;
  return { name: nameIn(step, name), calls: limit };
}

/** `name` is what the rate is counted under, unless it has a `bucket`. */
export function rateOf(
  step: OrderedStep,
  name: string,
  rate: ToolPolicy['rate'],
  bucket: string | undefined,
): LockRequest['rate'] {
  if (!rate) return undefined;
  return {
    name: nameIn(step, bucket ? `bucket ${bucket}` : name),
    calls: rate.calls,
    perMs: rate.perMs,
  };
}

/** The keys that keep a call apart from those of other steps of its group or its run. */
export function turnKeysOf({ resolved, step }: ScheduledCall, takesTurns: boolean): Key[] {
  const { options, parent, run, settings } = step;
  const keys: Key[] = [];
  const { concurrent } = resolved.footprint;
  const isBackground = !concurrent && resolved.keys.length === 0 && !resolved.takesTurns;
  // Every call of a group reads its key, and an exclusive one writes it.
  if (options.group !== undefined && !isBackground) {
    const id = JSON.stringify(['group', options.group]);
    keys.push(internalKey(id, !concurrent));
  }
  // An agent takes its steps one by one, which spares the calls of its own a trip to a store.
  const isAlone = !run.isNamed || (options.run !== undefined && settings.store);
  const mayMeetOthers = parent !== undefined || !isAlone;
  if (takesTurns && mayMeetOthers) keys.push(turnKey(run));
  return keys;
}

/** The name of a limit or a rate, apart from those of other namespaces and adapters. */
function nameIn({ options, settings }: OrderedStep, name: string): string {
  const { namespace } = options;
  return (
    (settings.owner ?? '') + (namespace === undefined ? name : JSON.stringify([namespace, name]))
  );
}
