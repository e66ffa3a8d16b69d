import {
  checkBoolean,
  checkObject,
  configureAdapter,
  type AdapterOptions,
} from '@parallel-tools/core/adapter';
import { createMiddleware, humanInTheLoopMiddleware, type AgentMiddleware } from 'langchain';
import { refuseDoubledState } from './agent/doubled-state.ts';
import { AgentHooks, type HookOptions } from './agent/hooks.ts';
import { withWrappedHooks } from './agent/other-hooks.ts';
import { checkChannels } from './compat/channels.ts';
import { responseThatThrows } from './compat/dispatch.ts';

const NAME = 'ParallelToolsMiddleware';

export interface ParallelToolsMiddlewareOptions extends AdapterOptions {
  /**
   * Lets `eager` calls start while the model is still writing, and so makes the model stream.
   * `parallelToolsMiddleware` cannot see approvals, so none may guard an `eager` tool. Default false.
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
 * Prefer `withParallelTools`, which can see the rest of the agent.
 */
export function parallelToolsMiddleware(
  options: ParallelToolsMiddlewareOptions = {},
): ParallelToolsMiddleware {
  return withOurMiddleware(hookOptionsFrom(options), [])[0] as ParallelToolsMiddleware;
}

export function hookOptionsFrom(options: ParallelToolsMiddlewareOptions): HookOptions {
  checkObject(options, 'options');
  const { earlyStart = false, ...adapterOptions } = options;
  checkBoolean(earlyStart, 'options.earlyStart');
  checkChannels();
  return {
    adapter: configureAdapter(adapterOptions),
    startsEarly: earlyStart ? () => true : undefined,
  };
}

/** An agent's middleware: ours, and then the others, whose hooks it must see too. */
export function withOurMiddleware(
  options: HookOptions,
  others: readonly AgentMiddleware[],
): AgentMiddleware[] {
  const hooks = new AgentHooks(options);
  const ours = createMiddleware({
    name: NAME,
    async wrapModelCall(request, handler) {
      const error = await hooks.finishStep(request.state.messages);
      if (error) return responseThatThrows(error);
      const response = await hooks.callModel(request, handler);
      // Not before the request, when the run's first checkpoint may still be on its way.
      if (others.length === 0) await refuseDoubledState(request.state.messages);
      return response;
    },
    wrapToolCall: (request, handler) => hooks.runCall(request, handler),
  });
  return [ours, ...others.map((other) => withWrappedHooks(other, hooks))];
}

export const isApproval = ({ name }: AgentMiddleware): boolean =>
  name === humanInTheLoopMiddleware({}).name;

export function refuseSecondMiddleware(middleware: readonly AgentMiddleware[]): void {
  if (middleware.every(({ name }) => name !== NAME)) return;
  throw new TypeError(
    'withParallelTools adds parallelToolsMiddleware() itself. Pass it the options instead.',
  );
}
