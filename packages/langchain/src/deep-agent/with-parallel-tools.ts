import { refuse } from '@parallel-tools/core/adapter';
import {
  isAsyncSubAgent,
  type AnySubAgent,
  type CreateDeepAgentParams,
  type SubAgent,
} from 'deepagents';
import type { AgentMiddleware } from 'langchain';
import { builtInSubAgent, checkDeepAgents, FILES_MIDDLEWARE } from '../compat/deep-agent.ts';
import { APPROVAL_MIDDLEWARE } from '../compat/names.ts';
import {
  hookOptionsFrom,
  middlewareFrom,
  type ParallelToolsMiddlewareOptions,
} from '../middleware.ts';
import { MIDDLEWARE_NAME } from '../step/agent-hooks.ts';
import { deepAgentPolicies, isFileTool, policyAmong } from './policies.ts';
import { currentSiblings, subAgentFiles, subAgentResults } from './sub-agent-files.ts';

type AnyParams = CreateDeepAgentParams<any, any, any, any, any, any, any, any>;

/** The fields that an agent and a sub-agent have in common. */
type Agent = Pick<SubAgent, 'interruptOn' | 'permissions'> & {
  middleware?: readonly AgentMiddleware[];
};

/**
 * Gives the parameters of `createDeepAgent` with the agent and all its sub-agents on one scheduler,
 * and a policy for each built-in tool. An entry in `policies` wins over that.
 */
export function withParallelTools<const Params extends AnyParams>(
  params: Params,
  options: ParallelToolsMiddlewareOptions = {},
): Params {
  if (Object(params) !== params) refuse('params', 'an object', params);
  checkDeepAgents();
  const { adapter, startsEarly } = hookOptionsFrom(options);
  const declared: readonly AnySubAgent[] = params.subagents ?? [];
  const opaque = declared.filter((each) => 'runnable' in each).map(({ name }) => name);

  /** `inherited` is the parent's middleware, where a fork takes that too. */
  function middlewareFor(agent: Agent, isSubAgent: boolean, inherited: Agent['middleware'] = []) {
    const { middleware = [], interruptOn, permissions } = agent;
    const has = (name: string) => [...inherited, ...middleware].some((each) => each.name === name);
    if (has(MIDDLEWARE_NAME)) {
      throw new TypeError(
        'withParallelTools adds parallelToolsMiddleware() itself. Pass it the options instead.',
      );
    }
    // Middleware of that name replaces the built-in one, and has its own backend and permissions.
    const hasOwnFiles = has(FILES_MIDDLEWARE);
    const backend = hasOwnFiles ? undefined : params.backend;
    const isGuarded = (name: string) =>
      has(APPROVAL_MIDDLEWARE) ||
      !!interruptOn?.[name] ||
      (isFileTool(name) && (hasOwnFiles || !!permissions?.length));

    const policies = deepAgentPolicies(backend, opaque);
    const ours = middlewareFrom({
      adapter,
      startsEarly: startsEarly && ((name) => !isGuarded(name)),
      readyPolicy: (call, calls) => policyAmong(policies, call, calls),
      group: isSubAgent ? currentSiblings : undefined,
    });
    return [ours, isSubAgent ? subAgentFiles(backend) : subAgentResults(), ...middleware];
  }

  function ordered(subAgent: AnySubAgent): AnySubAgent {
    if (isAsyncSubAgent(subAgent) || 'runnable' in subAgent) return subAgent;
    const { interruptOn = params.interruptOn, permissions = params.permissions } = subAgent;
    const inherited = subAgent.mode === 'fork' ? params.middleware : [];
    return {
      ...subAgent,
      middleware: middlewareFor({ ...subAgent, interruptOn, permissions }, true, inherited),
    };
  }

  const builtIn = builtInSubAgent(params);
  const isDeclared = declared.some((each) => each.name === builtIn?.name && !isAsyncSubAgent(each));
  const subagents = builtIn && !isDeclared ? [builtIn, ...declared] : declared;
  return { ...params, middleware: middlewareFor(params, false), subagents: subagents.map(ordered) };
}
