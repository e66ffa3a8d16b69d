import type { Key } from '../policy/lock-keys.ts';
import type { ResolvedPolicy } from '../policy/resolved-policy.ts';
import type { ToolCall } from '../types/call.ts';
import type { Outcome, Verdict } from '../types/outcome.ts';
import type { RunOptions } from '../types/run-options.ts';
import type { InContext } from '../util/async-context.ts';
import type { Around } from './attempt.ts';
import type { Body } from './running-call.ts';

/** What a call was handed to do. A denial stands unless an earlier resume has decided otherwise. */
export type Job = { readonly inContext: InContext; readonly options: RunOptions } & (
  | { readonly kind: 'body'; readonly body: Body }
  | { readonly kind: 'denial'; readonly verdict: Verdict }
);

/** A call that its step has let go. `Step` is as much of that step as one interceptor needs. */
export interface InterceptedCall<Step> {
  readonly call: ToolCall;
  /** The object that may carry the tool's mark. */
  readonly tool: object | undefined;
  readonly resolved: ResolvedPolicy;
  /** Set once the call has ended, which may be before its body has. */
  readonly outcome: Outcome | undefined;
  settled(): Promise<Outcome>;
  readonly step: Step & {
    /** Takes a write to a store that the step should wait for. It must not reject. */
    track(write: Promise<void>): void;
  };
}

/** What one interceptor adds to one call. */
export interface Interception {
  /** Keys that the call must hold as well as its own. */
  readonly keys?: readonly Key[];
  /** See `LockRequest.changes`. */
  readonly changes?: readonly string[];
  readonly around?: Around;
}

/** A feature that stands around bodies. It gives `undefined` for a call that it leaves alone. */
export type Interceptor<Step> = (call: InterceptedCall<Step>, job: Job) => Interception | undefined;
