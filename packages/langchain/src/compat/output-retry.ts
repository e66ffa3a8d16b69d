import { AIMessage, HumanMessage, ToolMessage, type BaseMessage } from '@langchain/core/messages';
import { createAgent, createMiddleware, FakeToolCallingModel, toolStrategy } from 'langchain';
import manifest from 'langchain/package.json' with { type: 'json' };
import { isMarkedUnseen } from '../resume/marks.ts';
import { checkBy } from './probe.ts';

/**
 * Whether our `afterModel` hook is running for a structured output that LangChain has rejected.
 *
 * LangChain then asks the model again at once, while the hooks still run for the rejected reply. A
 * hook that is second in line sees the new reply before its approval, and would send its calls to
 * the tools, so this throws.
 */
export function isBeingRetried(latest: AIMessage, messages: readonly BaseMessage[]): boolean {
  const rejected = unseenRejectedReply(messages);
  if (rejected && rejected !== latest) {
    throw new Error(
      "The model's structured output did not match its schema, and LangChain cannot safely " +
        'retry it in an agent that has parallelToolsMiddleware and other `afterModel` ' +
        'middleware. Use providerStrategy(), or toolStrategy() with `handleError: false`.',
    );
  }
  return rejected !== undefined;
}

function unseenRejectedReply(messages: readonly BaseMessage[]): AIMessage | undefined {
  const start = messages.findLastIndex((message) => HumanMessage.isInstance(message));
  for (let index = start + 1; index < messages.length; index++) {
    const [reply, result] = [messages[index], messages[index + 1]];
    if (rejectsOutput(result) && AIMessage.isInstance(reply) && isMarkedUnseen(reply)) return reply;
  }
  return undefined;
}

/** The result with which LangChain rejects an output is the only one that has no name. */
function rejectsOutput(result: BaseMessage | undefined): boolean {
  return ToolMessage.isInstance(result) && result.name === undefined;
}

export const checkRejections = checkBy({
  installed: manifest.version,
  tested: '1.6.7',
  problem: 'a rejected structured output cannot be recognised',
  async holds() {
    const answersOnce = createMiddleware({
      name: 'probe',
      wrapModelCall: (request, handler) =>
        request.messages.length === 1 ? handler(request) : new AIMessage(''),
    });
    const { messages } = await createAgent({
      model: new FakeToolCallingModel({ toolCalls: [[{ id: 'probe', name: 'probe', args: {} }]] }),
      responseFormat: toolStrategy({
        title: 'probe',
        type: 'object',
        properties: {},
        required: ['missing'],
      }),
      middleware: [answersOnce],
    }).invoke({ messages: 'probe' });
    return rejectsOutput(messages[2]);
  },
});
