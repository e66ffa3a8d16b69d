import { isDeepStrictEqual } from 'node:util';
import { HumanMessage, type BaseMessage } from '@langchain/core/messages';
import { getCurrentTaskInput, START } from '@langchain/langgraph';
import { Checkpoints } from '../compat/checkpoints.ts';

/** The node of another middleware's hook. A thread of an earlier release has some of ours. */
const OTHER_HOOK = /^(?!ParallelToolsMiddleware\.).+\./;

/**
 * Once an agent has any middleware, `createAgent` adds the thread's state to each new input, so a
 * reducer that adds counts its value twice. Call it in a run's first model step, to refuse that.
 */
export async function refuseDoubledState(messages: readonly BaseMessage[]): Promise<void> {
  if (messages.length < 2 || !HumanMessage.isInstance(messages.at(-1))) return;
  const { messages: _, ...state } = getCurrentTaskInput<Record<string, unknown>>();
  const checkpoints =
    Object.values(state).some((value) => value !== undefined) && Checkpoints.current();
  if (!checkpoints) return;

  const start = await checkpoints.before(checkpoints.currentId);
  // With other middleware, a stock agent does the same.
  if (!start?.values[START] || start.nodes.some((node) => OTHER_HOOK.test(node))) return;
  const { [START]: input, ...before } = start.values;
  const doubled = Object.keys(state).filter(
    (key) =>
      key in input &&
      isDeepStrictEqual(input[key], before[key]) &&
      !isDeepStrictEqual(state[key], before[key]),
  );
  if (doubled.length === 0) return;

  // A caller who passes one value with every message, such as `turns: 1`, has meant it.
  const earlier = await checkpoints.before(start.id, { source: 'input' });
  const key = doubled.find(
    (each) => !isDeepStrictEqual(input[each], earlier?.values[START]?.[each]),
  );
  if (key === undefined) return;
  throw new Error(
    `createAgent has added the thread's "${key}" to itself, as it does with each new message once ` +
      'an agent has middleware. Use createAgent(withParallelTools(params)) in place of ' +
      'parallelToolsMiddleware(). With other middleware, make the reducer merge by id. ' +
      `Then send the message again with checkpoint_id "${start.parentId}", which has the right value.`,
  );
}
