import { AIMessage, BaseMessage } from '@langchain/core/messages';
import type { LangGraphRunnableConfig } from '@langchain/langgraph';
import { ToolNode, type ToolNodeOptions } from '@langchain/langgraph/prebuilt';
import {
  configureAdapter,
  errorText,
  type AdapterConfig,
  type AdapterOptions,
} from '@parallel-tools/core/adapter';
import { isSingleCall } from './compat/dispatch.ts';
import { GraphTask } from './compat/graph-task.ts';
import { checkNames } from './compat/names.ts';
import { viewOf } from './compat/tool-node-view.ts';
import { idsIn, makeIdsUnique } from './reply/call-ids.ts';
import { lastTurn, resultsById, type Turn } from './reply/history.ts';
import { findPause } from './resume/pause.ts';
import { profileCall, type StepSetting } from './step/call-profile.ts';
import { currentSurroundings, type CallSite } from './step/call-site.ts';
import { endRunOnFailure } from './step/failures.ts';
import { isSite, ToolStep, type StepEntry } from './step/tool-step.ts';
import { verdictOfGiven } from './step/verdicts.ts';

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
    checkNames();
    const onFailure = options.onFailure ?? (this.handleToolErrors ? 'report' : 'throw');
    this.#adapter = configureAdapter({ ...adapterOptions, onFailure });
  }

  protected override async run(input: unknown, config: LangGraphRunnableConfig): Promise<T> {
    if (isSingleCall(input)) throw (this.#sendError ??= new Error(ONE_BY_ONE));
    const turn = lastTurn(messagesIn(input));
    // `ToolNode` has the error for such input.
    if (!turn) return super.run(input, config);

    const isRenamed = renameTwins(turn, messagesIn(input));
    const adapter = this.#adapter;
    const setting = { adapter, context: config.context };
    const entries = this.#entriesOf(turn, setting, config, input);
    const pause = await findPause(turn.message, adapter.scheduler.store !== undefined);
    const step = new ToolStep(setting, { signal: config.signal, pause });
    const answers = await step.runTogether(entries).finally(() => step.close());
    config.signal?.throwIfAborted();
    if (adapter.onFailure === 'throw') endRunOnFailure(await step.close());

    const sites = entries.filter(isSite);
    const results = sites.map((site, position) => {
      const { result } = answers.get(site)!;
      const finish = position === sites.length - 1 ? 'complete' : 'defer';
      return site.graph ? step.state[finish](site.graph.trialTask, site.index, result) : result;
    });

    // `ToolNode` shapes the output, and merges the commands for a parent graph.
    const merger = viewOf(this, { runTool: async () => results.shift() });
    const messages = [
      new AIMessage({ content: '', tool_calls: sites.map((site) => site.toolCall) }),
    ];
    const output = await super.run.call(
      merger,
      Array.isArray(input) ? messages : { messages },
      config,
    );
    if (isRenamed) storeAgain(turn.message);
    return output;
  }

  #entriesOf(turn: Turn, setting: StepSetting, config: LangGraphRunnableConfig, state: unknown) {
    const given = resultsById(turn);
    const surroundings = currentSurroundings();

    return (turn.message.tool_calls ?? []).map((toolCall, index): StepEntry => {
      const tool = this.tools.find(({ name }) => name === toolCall.name);
      const profile = profileCall(setting, toolCall, tool);
      const result = given.get(toolCall.id);
      if (result) return { index, profile, verdict: verdictOfGiven(result), isReported: false };

      const problem = tool ? profile.rejection : `Tool "${toolCall.name}" not found.`;
      if (problem) profile.call.invalid ??= describeError(problem);
      const invoke: CallSite['invoke'] = (standIn) =>
        viewOf(this, { tools: [standIn], handleToolErrors: false }).runTool(
          toolCall,
          config,
          state,
        );
      return { ...surroundings, index, toolCall, profile, invoke, describeError };
    });
  }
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
function storeAgain(message: AIMessage): void {
  const task = GraphTask.current();
  const count = (updates: unknown[]) => Object(task?.reduce('messages', updates)).length;
  if (count([[message]]) === count([])) task?.send([['messages', [message]]]);
}

/** In the words of `ToolNode`. */
function describeError(error: unknown): string {
  return `Error: ${errorText(error)}\n Please fix your mistakes.`;
}
