// Puts the hooks around an agent's model and tools directly, for an agent that must have no middleware.
import { ToolMessage, type ToolCall } from '@langchain/core/messages';
import { Runnable, type RunnableConfig } from '@langchain/core/runnables';
import { ToolInputParsingException } from '@langchain/core/tools';
import { getCurrentTaskInput, isCommand } from '@langchain/langgraph';
import { ToolInvocationError, type ModelRequest, type ToolCallRequest } from 'langchain';
import { resultThatThrows } from '../compat/dispatch.ts';
import { wrapModel } from '../compat/model.ts';
import { withInvoke, type Invokable } from '../step/stand-in.ts';
import { isPause } from '../step/verdicts.ts';
import { AgentHooks, type HookOptions } from './hooks.ts';

type Tools = ModelRequest['tools'];

export function wrapAgent(model: string | object, tools: Tools, options: HookOptions) {
  const names = new Set(tools.filter((tool) => Runnable.isRunnable(tool)).map(({ name }) => name));
  const hooks = new AgentHooks({ ...options, isHooked: (name) => names.has(name) });
  return {
    model: wrapModel(model, async (messages, runtime, invoke) => {
      const request = { messages, tools, state: getCurrentTaskInput(), runtime } as ModelRequest;
      const error = await hooks.finishStep(request.state.messages);
      if (error) throw error;
      return hooks.callModel(request, (changed) => invoke(changed.messages));
    }),
    tools: tools.map((tool) => (Runnable.isRunnable(tool) ? wrapTool(tool, hooks) : tool)),
  };
}

function wrapTool<Tool extends object>(tool: Tool, hooks: AgentHooks): Tool {
  return withInvoke(tool, (toolCall, config) => {
    const request = {
      toolCall,
      tool,
      state: Object(config).state,
      runtime: config,
    } as ToolCallRequest;
    return hooks
      .runCall(request, ({ tool: standIn }) => runTool(standIn as Invokable, toolCall, config))
      .catch((error) => (isPause(error) ? Promise.reject(error) : resultThatThrows(error)));
  });
}

/** Gives a tool's output and errors the form that middleware gets. */
async function runTool(tool: Invokable, call: ToolCall, config: RunnableConfig | undefined) {
  const output: unknown = await tool.invoke(call, config).catch((error) => {
    throw error instanceof ToolInputParsingException ? new ToolInvocationError(error, call) : error;
  });
  if (ToolMessage.isInstance(output) || isCommand(output)) return output;
  const content = typeof output === 'string' ? output : JSON.stringify(output);
  return new ToolMessage({ name: call.name, tool_call_id: call.id!, content });
}
