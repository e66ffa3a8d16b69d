// Watches the bodies of a simulated server, and notes each rule that their scheduler breaks.
import { keysConflict } from '../reference.ts';
import { POLICIES, RATE } from './servers.ts';

const isInside = (inner, outer) =>
  !!inner.parent && (inner.parent === outer || isInside(inner.parent, outer));

/** Keys meet unless they lie under two different scopes. */
function conflict(a, b) {
  const scopeOf = ({ step }, { isShared }) => (isShared ? undefined : step.scope);
  const seenFrom = (body, scope) => {
    const visible = (keys) =>
      keys.filter((key) => (scopeOf(body, key) ?? scope) === scope).map(({ key }) => key);
    return { reads: visible(body.reads), writes: visible(body.writes) };
  };
  return ['ann', 'bob'].some((scope) => keysConflict(seenFrom(a, scope), seenFrom(b, scope)));
}

const isUnmarked = ({ name, exclusive, reads, writes }) =>
  name === 'unmarked' || (exclusive && reads.length + writes.length === 0);

const writesOf = (body) => ({ ...body, reads: [] });

/** A body that runs on may keep the write keys of its ancestors too. */
const keepsFrom = (waiter, body) =>
  !!body && (conflict(waiter, writesOf(body)) || keepsFrom(waiter, body.parent));

export class Referee {
  broken = new Set();
  bodies = new Set();
  #server;
  #abandoned = [];
  #rateStarts = [];
  #queued = new Set();

  constructor(server) {
    this.#server = server;
  }

  onStart(body, signal) {
    if (body.signal) this.broken.add('ran twice');
    body.signal = signal;
    signal.addEventListener('abort', () => this.#abandoned.push(body));
    // No body aborts anything, so a signal that has fired by then was about to when the body began.
    void Promise.resolve().then(
      () => body.step.signal?.aborted && this.broken.add('ran after Stop'),
    );

    for (const other of this.bodies) if (!isInside(body, other)) this.#checkOverlap(body, other);
    this.bodies.add(body);
    this.#checkCapacity(body);
  }

  onEnd(body) {
    this.bodies.delete(body);
    body.endedAt = Date.now();
  }

  /** On a store, calls arrive in the order of their messages, which nobody here can see. */
  onEvent({ type, reason, call: { args: body } }) {
    if (type === 'tool.waiting') {
      if (reason !== 'order') this.#queued.add(body);
      return;
    }
    if (type === 'tool.invoking' && !body.parent && !this.#server.network) {
      for (const other of this.#queued) {
        if (other === body) break;
        if (!this.#givesWay(other) && conflict(body, other)) this.broken.add('out of turn');
      }
    }
    this.#queued.delete(body);
  }

  onOutcome({ message, call: { args: body } }) {
    if (!body.step.signal && /step was aborted/.test(message)) this.broken.add('clean-up refused');
    if (!message?.endsWith('timed out or was aborted.')) return;
    const isInUnmarked = (other) =>
      !!other && ((other.name === body.name && isUnmarked(other)) || isInUnmarked(other.parent));
    const isCause = (other) => keepsFrom(body, other) || (isUnmarked(body) && isInUnmarked(other));
    if (!this.#abandoned.some(isCause)) this.broken.add('skipped without cause');
  }

  #checkOverlap(body, other) {
    if (conflict(body, other.signal.aborted ? writesOf(other) : other)) this.broken.add('overlap');
    const takeTurns = [body, other].every(({ name, step }) => name === 'unmarked' && step.isNested);
    if (takeTurns && body.step.top === other.step.top && !other.signal.aborted) {
      this.broken.add('turn ignored');
    }
  }

  #checkCapacity(body) {
    const { limit, rate } = POLICIES[body.name] ?? {};
    const inProcess = this.#slotsInUse(({ step }) => step.scheduler === body.step.scheduler);
    const ofTool = this.#slotsInUse(({ name }) => name === body.name);
    if (inProcess > this.#server.limit || ofTool > limit) this.broken.add('limit passed');
    if (!rate) return;
    if (Date.now() - this.#rateStarts.at(-RATE.calls) < RATE.perMs) this.broken.add('rate passed');
    this.#rateStarts.push(Date.now());
  }

  /** A slot is lent down a chain of calls, so what counts is the ends of the chains. */
  #slotsInUse(counts) {
    const active = [...this.bodies].filter((body) => !body.signal.aborted && counts(body));
    return active.filter((body) => !active.some((other) => isInside(other, body))).length;
  }

  /** A call with a timeout may have given up, while its event waits for those of earlier calls. */
  #givesWay(waiter) {
    // The ancestors of a nested body let go just after it, within the same millisecond.
    const runsOn = (body) => this.bodies.has(body) || (body.parent && body.endedAt === Date.now());
    const isStalled = this.#abandoned.some((body) => runsOn(body) && keepsFrom(waiter, body));
    return waiter.step.signal?.aborted || waiter.step.timeoutMs || waiter.parent || isStalled;
  }
}
