import { AIMessage, type BaseMessage, type ToolCall } from '@langchain/core/messages';
import type { ToolPolicy } from '@parallel-tools/core';
import { storeOutcome, type AdapterConfig, type StoredOutcome } from '@parallel-tools/core/adapter';
import {
  ToolInvocationError,
  type ModelRequest,
  type ToolCallHandler,
  type ToolCallRequest,
} from 'langchain';
import { orderCallsOfCode, withOrderedCode, type WrapCodeCall } from '../code-mode.ts';
import { checkOtherStep, checkSameStep, currentDispatch, refuseStep } from '../compat/dispatch.ts';
import { GraphTask } from '../compat/graph-task.ts';
import type { Write } from '../compat/task-config.ts';
import { startingEarly, type EarlyReply } from '../early/early-reply.ts';
import { listBrokenCalls } from '../reply/broken-calls.ts';
import { idsIn, makeIdsUnique } from '../reply/call-ids.ts';
import { asTheyRan, inModelOrder } from '../reply/call-order.ts';
import { lastTurn, lineageOf, type Turn } from '../reply/history.ts';
import { mark, marksOf } from '../reply/marks.ts';
import { messageIn, type ToolResult } from '../reply/results.ts';
import { findPause, type Pause } from '../resume/pause.ts';
import { recoverOrder } from '../resume/recover-order.ts';
import { recoverResults } from '../resume/recover-results.ts';
import { withChanges } from '../state/call-state.ts';
import { carriedWrites } from '../state/carried-values.ts';
import {
  currentRun,
  describes,
  profileCall,
  type CallProfile,
  type StepSetting,
} from '../step/call-profile.ts';
import { currentSurroundings } from '../step/call-site.ts';
import { mayBeRejection, settleRejections } from '../step/rejections.ts';
import { errorOfStep } from '../step/verdicts.ts';
import { AgentStep } from './agent-step.ts';

export interface HookOptions extends Pick<StepSetting, 'rethrows'> {
  adapter: AdapterConfig;
  /** Set if `eager` calls may start early. False for a tool that an approval may guard. */
  startsEarly?: ((name: string) => boolean) | undefined;
  /** False for a tool whose calls do not reach `runCall`. */
  isHooked?: (name: string) => boolean;
  /** The policy that comes with a ready-made agent's own tool, among the calls of one reply. */
  readyPolicy?: (call: ToolCall, calls: readonly ToolCall[]) => ToolPolicy | undefined;
  wrapCodeCall?: WrapCodeCall;
  /** The group of the step that is about to run. */
  group?: (() => string | undefined) | undefined;
}

type Request = Pick<ModelRequest, 'messages' | 'state' | 'tools' | 'runtime'>;

/** What is known of a reply that the model gave in this run. */
interface LiveReply {
  profiles: Map<string | undefined, CallProfile>;
  early: EarlyReply | undefined;
}

/**
 * What stands around an agent's model and its tools. It adds no node to the agent's graph, since a
 * node would use up the recursion limit and change where other middleware's jumps lead.
 *
 * All that it remembers is keyed by objects of one run. A resumed run has new ones.
 */
export class AgentHooks {
  readonly #options: HookOptions;
  /** By the message's marks, which outlive the change of a chunk into a message. */
  readonly #replies = new WeakMap<object, LiveReply>();
  /** By the signal of the graph's step, and then by the id of the model's message. */
  readonly #running = new WeakMap<AbortSignal, Map<string | undefined, AgentStep>>();
  /** By the model's message and by each result, since a resumed task may have only a copy of the first. */
  readonly #dispatched = new WeakMap<BaseMessage, AgentStep>();

  constructor(options: HookOptions) {
    this.#options = options;
  }

  /**
   * Ends the last step, and gives the error that must end the run, if there is one. It does so only
   * once: a run that is resumed after that tells the model instead.
   */
  async finishStep(messages: readonly BaseMessage[]): Promise<unknown> {
    const outcomes = (await this.#stepBehind(lastTurn(messages))?.finish()) ?? [];
    return this.#options.adapter.onFailure === 'throw' ? errorOfStep(outcomes) : undefined;
  }

  async callModel<Given extends Request>(
    request: Given,
    handler: (request: Given) => Promise<AIMessage> | AIMessage,
  ): Promise<AIMessage> {
    const { state, tools, runtime } = request;
    const { startsEarly } = this.#options;
    const task = GraphTask.current();
    const turn = lastTurn(state.messages);
    if (turn) await this.#settleRejections(turn, request);
    const messages = await mended(request.messages);
    const lateWrites = task && turn ? this.#lateWrites(task, turn) : [];
    const replyId = crypto.randomUUID();
    orderCallsOfCode(tools);

    const ask = async () => handler({ ...request, messages });
    const { response, early } = startsEarly
      ? await startingEarly(ask, {
          settingFor: (calls) => this.#settingFor(calls, state.messages, runtime.context, replyId),
          tools,
          // `humanInTheLoopMiddleware` also takes its list from the run's context.
          mayStart: (name) => startsEarly(name) && !Object(runtime.context).interruptOn?.[name],
          takenIds: new Set(state.messages.flatMap(idsIn)),
        })
      : { response: await ask(), early: undefined };
    this.#prepareCalls(response, request, replyId, early);
    if (lateWrites.length > 0) task?.send(lateWrites);
    return response;
  }

  async runCall(request: ToolCallRequest, handler: ToolCallHandler): Promise<ToolResult> {
    const { toolCall, tool, state, runtime } = request;
    const { adapter, wrapCodeCall } = this.#options;
    const turn =
      lastTurn(state.messages, toolCall.id) ?? lastTurn(state.messages) ?? turnOf(toolCall);
    let step: AgentStep;
    try {
      if (!marksOf(turn.message).calls) await recoverOrder(turn.message);
      step = this.#stepOf(turn, request);
    } catch (error) {
      return refuseStep(currentDispatch(), error);
    }
    const known = this.#replyOf(turn.message)?.profiles.get(toolCall.id);
    const isUnchanged = known && known.tool === tool && describes(known, toolCall);

    const answer = await step.answer({
      ...currentSurroundings(),
      toolCall,
      profile: isUnchanged ? known : profileCall(step.setting, toolCall, tool),
      early: isUnchanged ? step.early?.get(toolCall.id) : undefined,
      invoke: async (standIn, signal, changes) =>
        handler({
          ...request,
          tool: withOrderedCode(standIn, step.setting, wrapCodeCall) as ToolCallRequest['tool'],
          state: withChanges(state, changes),
          runtime: { ...runtime, signal },
        }),
      describeError,
    });

    const { status, reportsFailure, result } = answer;
    const message = messageIn(result, toolCall);
    if (!message) return result;
    this.#dispatched.set(message, step);
    if (reportsFailure || (status !== 'ok' && status !== 'invalid')) {
      mark(message, { outcome: storeOutcome(answer) as StoredOutcome });
    }
    const throws = adapter.onFailure === 'throw';
    // A result with the name of a tool that returns directly would end the run before it can throw.
    if (throws && Object(tool).returnDirect && (await step.hasFailed())) message.name = undefined;
    return result;
  }

  /** A reply whose calls are all rejected comes back to the model without any step. */
  async #settleRejections(turn: Turn, { state, runtime }: Request): Promise<void> {
    const results = turn.results.filter((one) => mayBeRejection(one) && !this.#dispatched.has(one));
    if (results.length === 0) return;
    const pause = this.#pauseOf(turn.message) ?? (await findPause(turn));
    const setting = this.#settingFor([], state.messages, runtime.context);
    const rewritten = await settleRejections(setting, { ...turn, results }, pause);
    if (rewritten.length > 0) GraphTask.current()?.send([['messages', rewritten]]);
  }

  /** The writes that the tools' own step could not hand over. */
  #lateWrites(task: GraphTask, turn: Turn): Write[] {
    // Some are left if outer middleware has answered the call that was to bring them.
    const deferred = this.#stepBehind(turn)?.state.takeDeferred(task) ?? [];
    const carried = new Map(carriedWrites(task, turn.results));
    for (const [key] of deferred) carried.delete(key);
    return [...carried, ...deferred];
  }

  /** Only the model's request shows every tool, so the reply stores what each of its calls touches. */
  #prepareCalls(
    response: AIMessage | Request['state'],
    request: Request,
    replyId: string,
    early?: EarlyReply,
  ): void {
    const { state, tools, runtime } = request;
    // With a structured response, the handler gives a list of messages despite its type.
    const message = AIMessage.isInstance(response) ? response : response.messages?.at(-1);
    if (!AIMessage.isInstance(message)) return early?.discard();
    mark(message, lineageOf(state.messages, replyId));
    if (!message.tool_calls?.length && !message.invalid_tool_calls?.length) return early?.discard();
    listBrokenCalls(message);
    makeIdsUnique(message, state.messages);

    const calls = message.tool_calls ?? [];
    const setting = this.#settingFor(calls, state.messages, runtime.context);
    const toolOf = (call: ToolCall) => tools.find(({ name }) => name === call.name);
    const profiles = calls.map((call) => profileCall(setting, call, toolOf(call)));
    const marks = profiles.map(({ call, footprint, tool }) => ({
      id: call.id,
      footprint,
      ...(Object(tool).returnDirect && { endsRun: true }),
    }));
    mark(message, { calls: marks, step: replyId });
    this.#replies.set(marks, {
      profiles: new Map(profiles.map((one) => [one.call.id, one])),
      early,
    });
  }

  #stepOf(turn: Turn, { state, runtime }: ToolCallRequest): AgentStep {
    const { message } = turn;
    const dispatch = currentDispatch();
    const steps = this.#running.get(dispatch.signal) ?? new Map<string | undefined, AgentStep>();
    this.#running.set(dispatch.signal, steps);
    for (const step of steps.values()) checkSameStep(step.dispatch, dispatch);
    if (steps.has(message.id)) return steps.get(message.id)!;

    const other = this.#dispatched.get(message);
    if (other && !other.isOver) checkOtherStep(other.dispatch, dispatch);
    const { isHooked = () => true } = this.#options;
    const setting = this.#settingFor(message.tool_calls ?? [], state.messages, runtime.context);
    const early = other ? undefined : this.#replyOf(message)?.early?.workFor(turn);
    const pause = this.#pauseOf(message);
    const step = new AgentStep(setting, turn, { dispatch, pause, early, isHooked });
    steps.set(message.id, step);
    this.#dispatched.set(message, step);
    return step;
  }

  /** The step that ran these calls, if it did so in this run. */
  #stepBehind(turn: Turn | undefined): AgentStep | undefined {
    const messages = turn ? [...turn.results, turn.message] : [];
    return messages.map((each) => this.#dispatched.get(each)).find(Boolean);
  }

  #replyOf(message: AIMessage): LiveReply | undefined {
    return this.#replies.get(marksOf(message).calls ?? []);
  }

  /** A reply that this run did not get from the model has come out of a checkpoint. */
  #pauseOf(message: AIMessage): Pause | undefined {
    const id = marksOf(message).step;
    if (!id) return undefined;
    const callIds = inModelOrder(message).map(({ call }) => call.id ?? '');
    return { id, isBehind: !this.#replyOf(message), callIds };
  }

  #settingFor(
    calls: readonly ToolCall[],
    history: readonly BaseMessage[],
    context: unknown,
    replyId?: string,
  ): StepSetting {
    const { adapter, rethrows, readyPolicy, group } = this.#options;
    return {
      adapter,
      context,
      history,
      ...currentRun(history, replyId),
      rethrows,
      group: group?.(),
      readyPolicy: (call) => readyPolicy?.(call, calls),
    };
  }
}

/** The history for the model. It is the same list if nothing was amiss, since middleware may edit it in place. */
async function mended(history: BaseMessage[]): Promise<BaseMessage[]> {
  const messages = asTheyRan(await recoverResults(history));
  return messages.every((message, position) => message === history[position]) ? history : messages;
}

/** For a call that was sent to the tools with no message of the model's behind it. */
function turnOf(call: ToolCall): Turn {
  return { message: new AIMessage({ content: '', tool_calls: [call] }), results: [] };
}

/** In the words of `createAgent`, which ends the run on a tool's error once middleware wraps tools. */
function describeError(error: unknown): string {
  if (error instanceof ToolInvocationError) return error.message;
  return `${String(error)}\n Please fix your mistakes.`;
}
