import type { BaseMessage, ToolCall } from '@langchain/core/messages';
import { Validator } from '@langchain/core/utils/json_schema';
import { getConfig } from '@langchain/langgraph';
import type { ToolCall as CoreCall, ToolPolicy } from '@parallel-tools/core';
import {
  type AdapterConfig,
  callSafely,
  type Footprint,
  firstMark,
  footprintOf,
  parseArgsSync,
  valueText,
} from '@parallel-tools/core/adapter';
import { Checkpoints, namespaceOfGraph } from '../compat/checkpoints.ts';
import { isPlainObject } from '../plain-object.ts';
import { brokenJson } from '../reply/broken-calls.ts';
import { lineageOf } from '../reply/history.ts';

/** What the calls of one message are judged by. */
export interface StepSetting {
  adapter: AdapterConfig;
  /** The run's `context`. */
  context: unknown;
  /** The same for all steps and resumes of a run. Not set for the calls of a model's code. */
  run?: string | undefined;
  thread?: string | undefined;
  /** The thread's messages. */
  history: readonly BaseMessage[];
  /** Whether a tool's error ends the run at once, as in a stock agent whose middleware wraps tools. */
  rethrows?: boolean | undefined;
  /** An unmarked call runs alone among all steps of this group. */
  group?: string | undefined;
  /** The policy that comes with a ready-made agent's own tool. */
  readyPolicy?: ((call: ToolCall) => ToolPolicy | undefined) | undefined;
}

/** The run and the thread of the current task. `replyId` is as for `lineageOf`. */
export function currentRun(history: readonly BaseMessage[], replyId?: string) {
  const { configurable, executionInfo } = getConfig() ?? {};
  const id = configurable?.thread_id?.toString();
  const { run = crypto.randomUUID(), origin } = lineageOf(history, replyId);
  return {
    // A thread that was deleted, or that another checkpointer holds, may have had the same id.
    thread: id && origin && Checkpoints.current() ? `${id} ${origin}` : id,
    run: JSON.stringify([id, namespaceOfGraph(executionInfo?.checkpointNs), run]),
  };
}

/** A call as core sees it, with its policy evaluated. */
export interface CallProfile {
  /** With the arguments as the tool's schema parses them. */
  call: CoreCall;
  tool: object | undefined;
  fallback: ToolPolicy | undefined;
  footprint: Footprint | undefined;
  hasOnce: boolean;
  /** Why the schema rejects the arguments. Middleware may still mend them. */
  rejection: string | undefined;
  /** The name and arguments that it was made from. */
  source: string;
}

interface ToolFields {
  schema?: unknown;
  metadata?: { annotations?: unknown };
}

export function profileCall(
  { adapter, context, readyPolicy }: StepSetting,
  toolCall: ToolCall,
  tool: object | undefined,
): CallProfile {
  const { schema, metadata } = (tool ?? {}) as ToolFields;
  const { args, invalid: rejection = jsonSchemaRejection(schema, args) } = parseArgsSync(
    schema,
    toolCall.args,
  );
  const call: CoreCall = { id: toolCall.id ?? '', name: toolCall.name, args };
  const ready = readyPolicy?.(toolCall);
  const fallback = ready ? firstMark(ready) : adapter.hintPolicy(metadata?.annotations);
  const policy = adapter.scheduler.policyFor(call.name, tool, fallback);
  const lacksKey = rejection && !hasOnceKey(policy, args, context);
  const invalid = brokenJson(toolCall) ?? (lacksKey && rejection);
  if (invalid) call.invalid = invalid;

  const footprint = footprintOf(call, policy, context);
  const hasOnce = policy.once !== undefined;
  return { call, tool, fallback, footprint, hasOnce, rejection, source: sourceOf(toolCall) };
}

/** Whether the profile still holds, after whatever a person or middleware did to the call. */
export function describes(profile: CallProfile, call: ToolCall): boolean {
  return profile.source === sourceOf(call);
}

/** Core fails a call whose `once` gives no key. Where wrong arguments are the cause, the model should hear that. */
function hasOnceKey({ once }: ToolPolicy, args: unknown, context: unknown): boolean {
  if (!once) return true;
  const keyOf = typeof once === 'function' ? once : once.key;
  const key = callSafely((given) => keyOf(given, context), args);
  return typeof key === 'string' && key !== '';
}

/** The check that LangChain will make of a tool with a JSON Schema, such as an MCP tool. */
function jsonSchemaRejection(schema: unknown, args: unknown): string | undefined {
  if (!isPlainObject(schema) || '~standard' in schema) return undefined;
  try {
    const { errors } = new Validator(schema, '2019-09').validate(args);
    return errors.length > 0 ? `Invalid arguments: ${errors.at(-1)!.error}` : undefined;
  } catch {
    // LangChain meets the same fault in the schema, and reports it in its own way.
    return undefined;
  }
}

const sourceOf = ({ name, args }: ToolCall): string => valueText([name, args]);
