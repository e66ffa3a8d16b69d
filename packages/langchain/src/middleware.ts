import { configureAdapter, refuse, type AdapterOptions } from '@parallel-tools/core/adapter';
import { createMiddleware, type AgentMiddleware } from 'langchain';
import { checkNames } from './compat/names.ts';
import { AgentHooks, MIDDLEWARE_NAME, type HookOptions } from './step/agent-hooks.ts';

export interface ParallelToolsMiddlewareOptions extends AdapterOptions {
  /**
   * Lets `eager` calls start while the model is still writing, and so makes the model stream. By
   * setting it you say that no approval guards an `eager` tool. Default false.
   */
  earlyStart?: boolean;
}

export type ParallelToolsMiddleware = AgentMiddleware<
  undefined,
  undefined,
  unknown,
  readonly [],
  readonly []
>;

/**
 * Makes `createAgent` overlap the tool calls of a step as far as their policies allow, with the
 * results of running them in order. List it first. One middleware may serve many agents and runs.
 */
export function parallelToolsMiddleware(
  options: ParallelToolsMiddlewareOptions = {},
): ParallelToolsMiddleware {
  return middlewareFrom(hookOptionsFrom(options));
}

export function hookOptionsFrom(options: ParallelToolsMiddlewareOptions): HookOptions {
  if (Object(options) !== options) refuse('options', 'an object', options);
  const { earlyStart = false, ...adapterOptions } = options;
  if (typeof earlyStart !== 'boolean') refuse('options.earlyStart', 'true or false', earlyStart);
  return {
    adapter: configureAdapter(adapterOptions),
    startsEarly: earlyStart ? () => true : undefined,
  };
}

export function middlewareFrom(options: HookOptions): ParallelToolsMiddleware {
  checkNames();
  const hooks = new AgentHooks(options);
  const throws = options.adapter.onFailure === 'throw';

  return createMiddleware({
    name: MIDDLEWARE_NAME,
    wrapModelCall: (request, handler) => hooks.callModel(request, handler),
    afterModel: { canJumpTo: ['end'], hook: ({ messages }) => hooks.beforeDispatch(messages) },
    wrapToolCall: (request, handler) => hooks.runCall(request, handler),
    // Only a hook that is a graph node can throw an error as it is, with every result checkpointed.
    beforeModel: throws ? ({ messages }) => hooks.throwFailures(messages) : undefined,
  });
}
