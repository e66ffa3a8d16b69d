import { checkObject } from '@parallel-tools/core/adapter';
import type { ShellCommands } from '@parallel-tools/core/node';
import {
  createFilesystemMiddleware,
  isAsyncSubAgent,
  type AnySubAgent,
  type CreateDeepAgentParams,
  type SubAgent,
} from 'deepagents';
import type { AgentMiddleware } from 'langchain';
import type { HookOptions } from '../agent/hooks.ts';
import { builtInSubAgent, checkDeepAgents } from '../compat/deep-agent.ts';
import {
  hookOptionsFrom,
  isApproval,
  refuseSecondMiddleware,
  withOurMiddleware,
  type ParallelToolsMiddlewareOptions,
} from '../middleware.ts';
import { deepAgentPolicies, isFileTool, policyAmong } from './policies.ts';
import { currentSiblings, subAgentFiles, subAgentResults } from './sub-agent-files.ts';
import { subAgentProgress, throwIfUnfinished, withProgress } from './unfinished.ts';

export interface DeepAgentOptions extends ParallelToolsMiddlewareOptions {
  /** What your own shell commands do, such as `{ 'npm test': 'check' }`. */
  commands?: ShellCommands;
}

/** Like a factory, it does not say where its files are. */
const UNKNOWN_BACKEND = () => {};

type AnyParams = CreateDeepAgentParams<any, any, any, any, any, any, any, any>;

/** The fields that an agent and a sub-agent have in common. */
type Agent = Pick<SubAgent, 'interruptOn' | 'permissions'> & {
  middleware?: readonly AgentMiddleware[];
};

/**
 * Gives the parameters of `createDeepAgent` with the agent and all its sub-agents on one scheduler,
 * and a policy for each built-in tool. An entry in `policies` is laid over that.
 */
export function withParallelTools<const Params extends AnyParams>(
  params: Params,
  options: DeepAgentOptions = {},
): Params {
  checkObject(params, 'params');
  checkDeepAgents();
  checkObject(options, 'options');
  const { commands, ...others } = options;
  const { adapter, startsEarly } = hookOptionsFrom(others);
  const declared: readonly AnySubAgent[] = params.subagents ?? [];
  const opaque = declared.filter((each) => 'runnable' in each).map(({ name }) => name);

  /** `inherited` is the parent's middleware, where a fork takes that too. */
  function middlewareFor(agent: Agent, isSubAgent: boolean, inherited: Agent['middleware'] = []) {
    const { middleware = [], interruptOn, permissions } = agent;
    const all = [...inherited, ...middleware];
    refuseSecondMiddleware(all);
    // Middleware of that name replaces the built-in one, and has its own backend and permissions.
    const hasOwnFiles = all.some(({ name }) => name === createFilesystemMiddleware().name);
    const backend = hasOwnFiles ? UNKNOWN_BACKEND : params.backend;
    const isGuarded = (name: string) =>
      all.some(isApproval) ||
      !!interruptOn?.[name] ||
      (isFileTool(name) && (hasOwnFiles || !!permissions?.length));

    const policies = deepAgentPolicies(backend, { opaque, commands });
    const hookOptions: HookOptions = {
      adapter,
      startsEarly: startsEarly && ((name) => !isGuarded(name)),
      readyPolicy: (call, calls) => policyAmong(policies, call, calls),
      wrapCodeCall: throwIfUnfinished,
      group: isSubAgent ? currentSiblings : undefined,
    };
    const helpers = isSubAgent ? [subAgentFiles(backend), subAgentProgress()] : [subAgentResults()];
    return withOurMiddleware(hookOptions, [...helpers, ...middleware]);
  }

  function ordered(subAgent: AnySubAgent): AnySubAgent {
    if (isAsyncSubAgent(subAgent)) return subAgent;
    if ('runnable' in subAgent) return { ...subAgent, runnable: withProgress(subAgent.runnable) };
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
