export { joinSignals, onAbort, toolSignal } from '../util/abort.ts';
export {
  type Check,
  checkBoolean,
  checkCount,
  checkFunction,
  checkLimit,
  checkObject,
  checkOptions,
  checkString,
  expecting,
  isObject,
  MAX_TIMER_MS,
  refuse,
} from '../util/checks.ts';
export { type CurrentCall, currentCall, keepKeysUntil } from '../execution/current-call.ts';
export { throwFailures } from '../types/errors.ts';
export { conflicts } from '../order/plan.ts';
export { type Footprint, footprintOf } from '../policy/footprint.ts';
export type { AdapterStepOptions, Place, Step } from '../step/step-api.ts';
export type { Verdict } from '../types/outcome.ts';
export type { RunOptions } from '../types/run-options.ts';
export { errorText, valueText } from '../types/text.ts';
export { type AdapterConfig, type AdapterOptions, configureAdapter } from './configure.ts';
export { mcpError, mcpFailure, mcpRefusal, type McpToolName } from './mcp-error.ts';
export { parseArgsSync } from '../policy/parse-args.ts';
export { ArgumentText } from './argument-text.ts';
export { renameStreamedCalls, uniqueCallId, uniqueCallIds } from './call-ids.ts';
export { type StreamedCall, StreamedCalls } from './streamed-calls.ts';
export { unseenWork } from './unseen-work.ts';
export { CallList } from './call-list.ts';
export { type JudgedRun, runInPlace, type RunInPlaceOptions, runJudged } from './run-in-place.ts';
export { type Failure, failureOf } from './step-failure.ts';
export { restoreVerdict, type StoredOutcome, storeOutcome } from './stored-outcome.ts';
export { sendMcpCall } from './mcp-call.ts';
export { Intake, type IntakeOptions } from '../step/intake.ts';
export { withHint } from '../mark.ts';
export { firstMark } from '../policy/marks.ts';
export { standFor } from '../policy/tool-set.ts';
export type { Span } from '../execution/tracing.ts';
export { callSafely } from '../util/call-safely.ts';
export { Arrivals, type ArrivalOptions, type Obstacle } from './arrivals.ts';
export { diskKey, type KeyRef, type PolicyKey, readyKey } from '../policy/keys.ts';
export { schedulerInProcess } from '../scheduler.ts';
