// Random servers: several runs at once, whose calls open steps of their own.
import * as fc from 'fast-check';
import { ms, networks, sometimes } from './chance.ts';

export const RATE = { calls: 2, perMs: 40, bucket: 'api' };
export const POLICIES = {
  plain: {},
  single: { limit: 1 },
  pair: { limit: 2 },
  search: { rate: RATE },
  fetch: { rate: RATE, limit: 2 },
  unmarked: undefined,
};

/**
 * What a nested step is given as its signal: none, one of its own, its parent's, or one that a
 * listener derives from its parent's or from the whole run's.
 */
const SIGNALS = ['none', 'own', 'parent', 'from parent', 'from run'];

function steps(depth, features) {
  const given = (feature, arbitrary) =>
    features[feature] ? sometimes(arbitrary) : fc.constant(undefined);
  const key = fc.record({
    key: fc.constantFrom('a', 'a/1', 'a/2', 'b', 'c', 'd', '/'),
    isShared: given('scopes', fc.constant(true)),
  });
  const keys = features.keyless ? fc.constant([]) : fc.array(key, { maxLength: 2 });
  const call = fc.record({
    name: fc.constantFrom(...(features.tools ?? Object.keys(POLICIES))),
    exclusive: sometimes(fc.constant(true)),
    reads: keys,
    writes: fc.oneof(fc.constant([]), keys),
    ms: fc.oneof({ weight: 9, arbitrary: ms(30) }, ms(300)),
    fails: given('faults', fc.boolean()),
    obeysSignal: fc.boolean(),
    // A parent that does not wait for its steps leaves them to outlive it.
    detaches: sometimes(fc.constant(true)),
    steps: depth > 0 ? fc.array(steps(depth - 1, features), { maxLength: 2 }) : fc.constant([]),
  });
  return fc.record({
    after: fc.oneof(fc.constant(0), ms(40)),
    scope: features.scopes ? fc.constantFrom(undefined, 'ann', 'bob') : fc.constant(undefined),
    signal: fc.constantFrom(...SIGNALS),
    abortAfter: features.faults ? fc.option(ms(100), { freq: 2 }) : fc.constant(null),
    timeoutMs: given('faults', ms(80)),
    calls: fc.array(call, { minLength: 1, maxLength: 3 }),
  });
}

/**
 * `features`: `faults`, `scopes`, `store`, `keyless`, and the `tools` to draw from. Without `faults`
 * nothing times out or aborts, so nothing can hide a hang.
 */
export const servers = (features = {}) =>
  fc.record({
    limit: fc.constantFrom(undefined, 1, 2, 2, 4),
    network: features.store ? networks : fc.constant(undefined),
    runs: fc.array(fc.oneof(...[0, 1, 2].map((depth) => steps(depth, features))), {
      minLength: 1,
      maxLength: 6,
    }),
  });

/**
 * Servers whose first run is a parent that returns at once. Its step begins with a call that has no
 * keys, so the step's first wait for a key comes after that parent has gone.
 */
export const serversWithOrphans = () => {
  const plain = steps(0, { tools: ['plain'] });
  return fc.tuple(plain, plain, fc.array(plain, { maxLength: 3 })).map(([top, nested, others]) => {
    const opening = { ...nested.calls[0], exclusive: true, reads: [], writes: [] };
    const orphans = { ...nested, after: 0, calls: [opening, ...nested.calls] };
    const parent = { ...top.calls[0], ms: 1, detaches: true, steps: [orphans] };
    return { runs: [{ ...top, after: 0, calls: [parent] }, ...others] };
  });
};
