import type { AIMessage } from '@langchain/core/messages';
import { currentDispatch } from '../compat/dispatch.ts';
import { mark, marksOf, type CallMark } from '../reply/marks.ts';
import { stepsWith } from './pause.ts';

/** By the signal of the graph's step. Its calls all wait for one look, and so stay in order. */
const looks = new WeakMap<AbortSignal, Promise<CallMark[] | undefined>>();

/** Middleware that rebuilds a reply, as to redact it, drops the order that an approval may then change. */
export async function recoverOrder(message: AIMessage): Promise<void> {
  const { signal } = currentDispatch();
  if (!looks.has(signal)) looks.set(signal, storedOrder(message));
  const calls = await looks.get(signal);
  if (calls) mark(message, { calls });
}

async function storedOrder(message: AIMessage): Promise<CallMark[] | undefined> {
  for await (const { messages } of stepsWith(message)) {
    const { calls } = marksOf(messages.find(({ id }) => id === message.id)!);
    if (calls) return calls;
  }
  return undefined;
}
