import { checkObject } from '@parallel-tools/core/adapter';
import type { CreateAgentParams } from 'langchain';
import { wrapAgent } from './agent/wrappers.ts';
import { canWrap } from './compat/model.ts';
import {
  hookOptionsFrom,
  isApproval,
  refuseSecondMiddleware,
  withOurMiddleware,
  type ParallelToolsMiddlewareOptions,
} from './middleware.ts';

/**
 * Gives the parameters of `createAgent` for an agent that overlaps the tool calls of a step as far
 * as their policies allow, with the results of running them in order. All else stays as it is.
 */
export function withParallelTools<const Params extends CreateAgentParams<any, any, any, any>>(
  params: Params,
  options: ParallelToolsMiddlewareOptions = {},
): Params {
  checkObject(params, 'params');
  const { model, tools = [], middleware = [], stateSchema } = params;
  refuseSecondMiddleware(middleware);
  const hookOptions = hookOptionsFrom(options);

  // An agent's first middleware changes how its reducers take each new input.
  if (stateSchema && middleware.length === 0 && canWrap(model)) {
    return { ...params, ...wrapAgent(model, tools, hookOptions) };
  }
  // In a stock agent, middleware that wraps tools makes a tool's error end the run.
  hookOptions.rethrows = !options.onFailure && middleware.some(({ wrapToolCall }) => wrapToolCall);
  // An approval does not say which tools it guards.
  if (middleware.some(isApproval)) hookOptions.startsEarly = undefined;
  return { ...params, middleware: withOurMiddleware(hookOptions, middleware) };
}
