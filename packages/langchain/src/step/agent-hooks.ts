import { AIMessage, type BaseMessage, type ToolCall } from '@langchain/core/messages';
import { Command } from '@langchain/langgraph';
import type { ToolPolicy } from '@parallel-tools/core';
import { storeOutcome, type AdapterConfig, type StoredOutcome } from '@parallel-tools/core/adapter';
import {
  ToolInvocationError,
  type ModelRequest,
  type ToolCallHandler,
  type ToolCallRequest,
} from 'langchain';
import {
  beforeModelNode,
  checkBeforeModelNode,
  checkOtherStep,
  checkSameStep,
  currentDispatch,
} from '../compat/dispatch.ts';
import { GraphTask } from '../compat/graph-task.ts';
import { checkRejections, isBeingRetried } from '../compat/output-retry.ts';
import type { Write } from '../compat/task-config.ts';
import { startingEarly, type EarlyReply } from '../early/early-reply.ts';
import { listBrokenCalls } from '../reply/broken-calls.ts';
import { idsIn, makeIdsUnique } from '../reply/call-ids.ts';
import { lastTurn, type Turn } from '../reply/history.ts';
import {
  callMarks,
  isMarkedUnseen,
  markCalls,
  markResult,
  markSeen,
  restoredOrder,
  stepMark,
} from '../resume/marks.ts';
import type { Pause } from '../resume/pause.ts';
import { recoverResults } from '../resume/recover-results.ts';
import { recordRejections } from '../resume/rejections.ts';
import { withChanges } from '../state/call-state.ts';
import { carriedWrites } from '../state/carried-values.ts';
import { StepState } from '../state/step-state.ts';
import { AgentStep } from './agent-step.ts';
import { describes, profileCall, type CallProfile, type StepSetting } from './call-profile.ts';
import { currentSurroundings, type EarlyWork } from './call-site.ts';
import { endRunOnFailure } from './failures.ts';
import { messageIn, type ToolResult } from './results.ts';

export const MIDDLEWARE_NAME = 'ParallelToolsMiddleware';

export interface HookOptions {
  adapter: AdapterConfig;
  /** Set if `eager` calls may start early. False for a tool that an approval may guard. */
  startsEarly?: ((name: string) => boolean) | undefined;
  /** The policy that comes with a ready-made agent's own tool, among the calls of one reply. */
  readyPolicy?: (call: ToolCall, calls: readonly ToolCall[]) => ToolPolicy | undefined;
  /** The group of the step that is about to run. */
  group?: (() => string | undefined) | undefined;
}

interface State {
  messages: BaseMessage[];
}

/** What is known of a reply that the model gave in this run. */
interface LiveReply {
  profiles: Map<string | undefined, CallProfile>;
  early: EarlyReply | undefined;
}

interface RunningStep {
  step: AgentStep;
  /** The task of our `afterModel` hook, unless the step is resumed. */
  hookTask: GraphTask | undefined;
  early: Map<string | undefined, EarlyWork> | undefined;
}

/** All that it remembers is keyed by objects of one run. A resumed run has new ones. */
export class AgentHooks {
  readonly #options: HookOptions;
  /** By the message's marks, which outlive the change of a chunk into a message. */
  readonly #replies = new WeakMap<object, LiveReply>();
  /** Messages whose calls are about to be dispatched, all of them and for the first time. */
  readonly #fresh = new WeakMap<AIMessage, GraphTask | undefined>();
  readonly #running = new WeakMap<AbortSignal, RunningStep>();
  /** By the model's message and by each result, since a resumed task may have only a copy of the first. */
  readonly #dispatched = new WeakMap<BaseMessage, AgentStep>();
  readonly #unchecked = new WeakSet<AgentStep>();

  constructor(options: HookOptions) {
    this.#options = options;
  }

  async callModel(
    request: ModelRequest,
    handler: (request: ModelRequest) => Promise<AIMessage> | AIMessage,
  ): Promise<AIMessage> {
    const { state, tools, runtime } = request;
    const { startsEarly } = this.#options;
    const previous = lastTurn(state.messages);
    if (previous && !previous.results.some((result) => this.#dispatched.has(result))) {
      await recordRejections(
        this.#settingFor([], runtime.context),
        previous,
        this.#pauseOf(previous.message),
      );
    }

    const messages = await recoverResults(request.messages);
    const task = GraphTask.current();
    const update = task && previous ? this.#lateWrites(task, previous) : [];
    const changes = task && new StepState().valuesAfter(task, update);
    const ask = async () => handler({ ...request, messages, state: withChanges(state, changes) });
    const { response, early } = startsEarly
      ? await startingEarly(ask, {
          settingFor: (calls) => this.#settingFor(calls, runtime.context),
          tools,
          // `humanInTheLoopMiddleware` also takes its list from the run's context.
          mayStart: (name) => startsEarly(name) && !Object(runtime.context).interruptOn?.[name],
          takenIds: new Set(state.messages.flatMap(idsIn)),
        })
      : { response: await ask(), early: undefined };
    this.#prepareCalls(response, request, early);
    if (AIMessage.isInstance(response) && isMarkedUnseen(response)) await checkRejections();

    if (update.length > 0) task?.send(update);
    return response;
  }

  /**
   * Batched approval moves the calls that it asks about to the end. This hook runs after it, and
   * must never jump to the tools: listed after an approval, that would pass it.
   */
  beforeDispatch(messages: BaseMessage[]): (State & { jumpTo?: 'end' }) | undefined {
    const message = lastTurn(messages)?.message;
    if (!message) return undefined;
    this.#fresh.set(message, GraphTask.current());

    const isRetried = isBeingRetried(message, messages);
    const wasUnseen = isMarkedUnseen(message);
    if (wasUnseen) markSeen(message);
    // The retry goes on. Running the reply's other calls beside it would fork the run.
    if (isRetried) return { messages: [message], jumpTo: 'end' };

    const calls = restoredOrder(message);
    if (calls) message.tool_calls = calls;
    return calls || wasUnseen ? { messages: [message] } : undefined;
  }

  async runCall(request: ToolCallRequest, handler: ToolCallHandler): Promise<ToolResult> {
    const { toolCall, state, runtime } = request;
    const turn = lastTurn(state.messages) ?? turnOf(toolCall);
    const { step, hookTask, early } = this.#stepOf(turn, runtime.context);
    const profile = this.#profileOf(request, turn, step.step.setting);
    const isAsStreamed = profile === this.#replyOf(turn.message)?.profiles.get(toolCall.id);

    const answer = await step.answer({
      ...currentSurroundings(hookTask),
      toolCall,
      profile,
      early: isAsStreamed ? early?.get(toolCall.id) : undefined,
      invoke: async (tool, signal, changes) =>
        handler({
          ...request,
          tool: tool as ToolCallRequest['tool'],
          state: withChanges(state, changes),
          runtime: { ...runtime, signal },
        }),
      describeError,
    });

    const { status, reportsFailure, result } = answer;
    const message = messageIn(result, toolCall);
    if (message) this.#dispatched.set(message, step);
    const endsRun = status === 'failed' && this.#options.adapter.onFailure === 'throw';
    if (message && (reportsFailure || (status !== 'ok' && status !== 'invalid'))) {
      const outcome = storeOutcome(answer) as StoredOutcome;
      markResult(message, endsRun ? { outcome, failed: true } : { outcome });
    }
    if (!endsRun) return result;

    // A sibling that returns directly would end the run before the hook that throws.
    const goto = beforeModelNode(MIDDLEWARE_NAME);
    return result === message ? new Command({ update: { messages: [message] }, goto }) : result;
  }

  /** Throws once for a step. A run that is resumed after that tells the model instead. */
  async throwFailures(messages: BaseMessage[]): Promise<void> {
    checkBeforeModelNode(MIDDLEWARE_NAME);
    const message = messages.findLast((each) => this.#dispatched.has(each));
    const step = message && this.#dispatched.get(message);
    if (!step || !this.#unchecked.delete(step)) return;
    endRunOnFailure(await step.outcomes(lastTurn(messages)?.results ?? []));
  }

  /** The values that the tools' own step could not hand over. */
  #lateWrites(task: GraphTask, { message, results }: Turn): Write[] {
    // Some are left if outer middleware has answered the call that was to bring them.
    const deferred = this.#dispatched.get(message)?.step.state.takeDeferred() ?? [];
    return [...new Map([...carriedWrites(task, results), ...deferred])];
  }

  /** This is the only hook that sees every tool, so it stores what each call touches. */
  #prepareCalls(response: AIMessage | State, request: ModelRequest, early?: EarlyReply): void {
    const { state, tools, responseFormat, runtime } = request;
    // With a structured response, the handler gives a list of messages despite its type.
    const message = AIMessage.isInstance(response) ? response : response.messages?.at(-1);
    const hasCalls =
      AIMessage.isInstance(message) &&
      !!(message.tool_calls?.length || message.invalid_tool_calls?.length);
    if (!hasCalls) return early?.discard();
    listBrokenCalls(message);
    makeIdsUnique(message, state.messages);

    const calls = message.tool_calls ?? [];
    const setting = this.#settingFor(calls, runtime.context);
    const profiles = calls.map((call) => {
      const tool = tools.find(({ name }) => name === call.name);
      return profileCall(setting, call, tool);
    });
    const marks = profiles.map(({ call, footprint }) => ({ id: call.id, footprint }));
    const mayBeOutput = responseFormat !== undefined && profiles.some(({ tool }) => !tool);
    markCalls(message, marks, mayBeOutput && message === response);
    this.#replies.set(marks, {
      profiles: new Map(profiles.map((one) => [one.call.id, one])),
      early,
    });
  }

  #stepOf(turn: Turn, context: unknown): RunningStep {
    const { message } = turn;
    const dispatch = currentDispatch();
    let running = this.#running.get(dispatch.signal);
    if (!running) {
      const other = this.#dispatched.get(message);
      if (other && !other.isOver) checkOtherStep(other.dispatch, dispatch);
      const hookTask = this.#fresh.get(message);
      const options = {
        dispatch,
        isFresh: this.#fresh.delete(message),
        pause: this.#pauseOf(message),
      };
      const step = new AgentStep(
        this.#settingFor(message.tool_calls ?? [], context),
        turn,
        options,
      );
      const early = options.isFresh ? this.#replyOf(message)?.early?.workFor(turn) : undefined;
      running = { step, hookTask, early };
      this.#running.set(dispatch.signal, running);
      this.#dispatched.set(message, step);
      this.#unchecked.add(step);
    }
    checkSameStep(running.step.dispatch, dispatch);
    return running;
  }

  #replyOf(message: AIMessage): LiveReply | undefined {
    return this.#replies.get(callMarks(message));
  }

  /** A reply that this run did not get from the model has come out of a checkpoint. */
  #pauseOf(message: AIMessage): Pause | undefined {
    const id = stepMark(message);
    return id ? { id, isBehind: !this.#replyOf(message), callIds: idsIn(message) } : undefined;
  }

  #profileOf({ toolCall, tool }: ToolCallRequest, turn: Turn, setting: StepSetting): CallProfile {
    const known = this.#replyOf(turn.message)?.profiles.get(toolCall.id);
    if (known && known.tool === tool && describes(known, toolCall)) return known;
    return profileCall(setting, toolCall, tool);
  }

  #settingFor(calls: readonly ToolCall[], context: unknown): StepSetting {
    const { adapter, readyPolicy, group } = this.#options;
    return {
      adapter,
      context,
      group: group?.(),
      readyPolicy: (call) => readyPolicy?.(call, calls),
    };
  }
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
