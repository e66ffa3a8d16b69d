import { AIMessage, BaseMessage, type ToolCall } from '@langchain/core/messages';
import type { LangGraphRunnableConfig } from '@langchain/langgraph';
import { ToolNode, type ToolNodeOptions } from '@langchain/langgraph/prebuilt';
import {
  configureAdapter,
  errorText,
  type AdapterConfig,
  type AdapterOptions,
} from '@parallel-tools/core/adapter';
import { checkChannels } from './compat/channels.ts';
import { isSingleCall } from './compat/dispatch.ts';
import { GraphTask } from './compat/graph-task.ts';
import { idsIn, makeIdsUnique } from './reply/call-ids.ts';
import { lastTurn, resultsById, type Turn } from './reply/history.ts';
import { isForOwnGraph, type ToolResult } from './reply/results.ts';
import { LoneCall } from './resume/lone-call.ts';
import { findPause, withOwnName, type Pause } from './resume/pause.ts';
import { answeredRecord, unlessRetried } from './resume/retry.ts';
import { mergeForParent } from './state/parent-commands.ts';
import { currentRun, profileCall, type StepSetting } from './step/call-profile.ts';
import { currentSurroundings, type CallSite } from './step/call-site.ts';
import { settleRejections } from './step/rejections.ts';
import { ToolStep } from './step/tool-step.ts';
import { errorOfStep, isPause, verdictOfGiven } from './step/verdicts.ts';

/** `ToolNode`'s options and ours. `handleToolErrors: false` makes `onFailure` default to `throw`. */
export interface ParallelToolNodeOptions extends ToolNodeOptions, AdapterOptions {}

type Tools = ToolNode['tools'];

const ONE_BY_ONE =
  'ParallelToolNode cannot order calls that are sent to it one by one. Route to it by its name, ' +
  'without `Send`, so that it gets the whole message. In createReactAgent, use version "v1".';

/**
 * A `ToolNode` that overlaps the calls of a message as far as their policies allow, with the results
 * of running them in order. It needs the whole message, so it refuses a `Send` of a single call.
 */
export class ParallelToolNode<T = any> extends ToolNode<T> {
  readonly #adapter: AdapterConfig;
  /** One object for all calls, as LangGraph buries several errors in one that names no cause. */
  #sendError: Error | undefined;

  constructor(tools: Tools, options: ParallelToolNodeOptions = {}) {
    const { name, tags, handleToolErrors, ...adapterOptions } = options;
    super(tools, { name, tags, handleToolErrors });
    checkChannels();
    const onFailure = options.onFailure ?? (this.handleToolErrors ? 'report' : 'throw');
    this.#adapter = configureAdapter({ ...adapterOptions, onFailure });
  }

  protected override async run(input: unknown, config: LangGraphRunnableConfig): Promise<T> {
    if (isSingleCall(input)) throw (this.#sendError ??= new Error(ONE_BY_ONE));
    const history = messagesIn(input);
    const turn = lastTurn(history);
    // `ToolNode` has the error for such input.
    if (!turn) return super.run(input, config);

    const isRenamed = renameTwins(turn, history);
    const setting = {
      adapter: this.#adapter,
      context: config.context,
      history,
      ...currentRun(history),
    };
    const found = await findPause(turn);
    const pause = await unlessRetried(found && withOwnName(found, turn.message));
    const given = resultsById(turn);
    const surroundings = currentSurroundings();
    const toolCalls = turn.message.tool_calls ?? [];
    const calls = toolCalls.map((toolCall, index): CallSite => {
      const tool = this.tools.find(({ name }) => name === toolCall.name);
      const profile = profileCall(setting, toolCall, tool);
      if (!tool && !given.has(toolCall.id)) {
        profile.call.invalid ??= describeError(`Tool "${toolCall.name}" not found.`);
      }
      const invoke = (standIn: object | undefined) =>
        new CallNode(standIn).runTool(toolCall, config, input);
      return { ...surroundings, index, toolCall, profile, invoke, describeError };
    });
    const sites = calls.filter(({ toolCall }) => !given.has(toolCall.id));
    const lone = pause && sites.length === 1 ? watchLoneCall(sites[0]!, setting, pause) : undefined;

    const step = new ToolStep(setting, { signal: config.signal, pause });
    const running = calls.flatMap((site) => {
      const result = given.get(site.toolCall.id);
      if (result) step.note({ ...site, verdict: verdictOfGiven(result), isReported: false });
      return result ? [] : step.runShared(site);
    });
    const answers = await Promise.all(running).finally(() => step.close());
    config.signal?.throwIfAborted();
    const error = setting.adapter.onFailure === 'throw' && errorOfStep(await step.close());
    if (error) return step.fail(error);
    await lone?.leaveTask();
    if (pause?.isBehind) await step.checkpoints?.keep(answeredRecord(pause));

    const returned = answers.map(({ result }) => result);
    const results = sites.map(({ task, index }, position) => {
      const result = returned[position]!;
      if (!task) return result;
      if (!isForOwnGraph(result)) return mergeForParent(task, toolCalls, returned) ?? result;
      return step.state.handOver(task, index, result, { isLast: position === sites.length - 1 });
    });
    const rewritten = await settleRejections(setting, turn, pause);
    for (const message of isRenamed ? [turn.message, ...rewritten] : rewritten) storeAgain(message);
    return new OutputNode(results).shapedLike(input, config);
  }
}

/** Runs one call as `ToolNode` does. */
class CallNode extends ToolNode {
  constructor(tool: object | undefined) {
    super([tool as Tools[number]], { handleToolErrors: false });
  }

  override runTool(call: ToolCall, config: LangGraphRunnableConfig, state: unknown) {
    return super.runTool(call, config, state);
  }
}

/** Gives results the shape that `ToolNode` gives them. */
class OutputNode extends ToolNode {
  readonly #results: ToolResult[];

  constructor(results: ToolResult[]) {
    super([]);
    this.#results = results;
  }

  shapedLike(input: unknown, config: LangGraphRunnableConfig) {
    const tool_calls = this.#results.map((_, index) => ({ id: `${index}`, name: '', args: {} }));
    const messages = [new AIMessage({ content: '', tool_calls })];
    return this.run(Array.isArray(input) ? messages : { messages }, config);
  }

  protected override async runTool({ id }: ToolCall) {
    return this.#results[Number(id)]!;
  }
}

function watchLoneCall(site: CallSite, { adapter }: StepSetting, pause: Pause): LoneCall {
  const { index, profile, invoke } = site;
  const lone = new LoneCall(adapter.scheduler, pause, index, profile.hasOnce);
  site.invoke = async (...args) => {
    const result = invoke(...args);
    await result.then(
      () => lone.onEnd(),
      (error) => (isPause(error) ? lone.onPause(error) : lone.onEnd()),
    );
    return result;
  };
  return lone;
}

function messagesIn(input: unknown): BaseMessage[] {
  const state = Object(input) as { messages?: unknown };
  const messages = Array.isArray(input) ? input : state.messages;
  const isHistory =
    Array.isArray(messages) && messages.every((each) => BaseMessage.isInstance(each));
  return isHistory ? messages : [];
}

/** A result for an id that two calls have may be the rejection of either, so it answers both. */
function renameTwins({ message, results }: Turn, history: BaseMessage[]): boolean {
  const seen = new Set(['']);
  const unsound = new Set(idsIn(message).filter((id) => seen.has(id) || !seen.add(id)));
  if (unsound.size === 0 || results.some((result) => unsound.has(result.tool_call_id))) {
    return false;
  }
  const earlier = history.slice(0, history.lastIndexOf(message));
  makeIdsUnique(message, earlier);
  return true;
}

/** A graph that stores only the changes of its messages must be told of one that has changed. */
function storeAgain(message: BaseMessage): void {
  const task = GraphTask.current();
  const count = (updates: unknown[]) => Object(task?.reduce('messages', updates)).length;
  if (count([[message]]) === count([])) task?.send([['messages', [message]]]);
}

/** In the words of `ToolNode`. */
function describeError(error: unknown): string {
  return `Error: ${errorText(error)}\n Please fix your mistakes.`;
}
