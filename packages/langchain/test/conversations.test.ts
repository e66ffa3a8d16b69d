// What counts as one conversation in the check for stale writes.
import { HumanMessage, RemoveMessage } from '@langchain/core/messages';
import { REMOVE_ALL_MESSAGES } from '@langchain/langgraph';
import { createMiddleware } from 'langchain';
import { describe, expect, it } from 'vitest';
import { createScheduler } from '../src/index.ts';
import { KINDS, VERSIONS } from './agents.ts';
import { call, createScene } from './scene.ts';

const STALE = expect.stringContaining('has changed since you read it');
const READ = { calls: [call('plain', 'read')] };
const WRITE = { calls: [call('write', 'write')] };
const NO_THREAD = { checkpointer: false, config: { configurable: {} } };

/** Scenes on one scheduler, and a `change` of their key by somebody else. */
function world(kind) {
  const policies = { plain: { concurrent: true, reads: ({ key }) => key } };
  const options = { scheduler: createScheduler({ policies }) };
  const sceneOf = (setup) => createScene(kind, { options, wraps: true, ...setup });
  const change = async () =>
    (await sceneOf({ replies: [WRITE] })).send({ configurable: { thread_id: 'other' } });
  return { sceneOf, change };
}

describe.each(KINDS)('a conversation, %s', (kind) => {
  it('is the thread, over all its runs', async () => {
    const { sceneOf, change } = world(kind);
    const scene = await sceneOf({ replies: [READ, 'Read.', WRITE] });
    await scene.send();
    await change();
    await scene.send();
    expect(scene.results().write).toEqual(STALE);
  });

  it('is one run where there is no thread', async () => {
    const { sceneOf, change } = world(kind);
    const scene = await sceneOf({ ...NO_THREAD, replies: [READ, { ...WRITE, before: change }] });
    await scene.send();
    expect(scene.results().write).toEqual(STALE);

    const later = await sceneOf({ ...NO_THREAD, replies: [WRITE] });
    await later.send();
    expect(later.results().write).toBe('done write');
  });

  it('is checked after an approval', async () => {
    const { sceneOf, change } = world(kind);
    const scene = await sceneOf({ replies: [READ, WRITE], needApproval: ['write'] });
    await scene.send();
    await change();
    await scene.resume({ decisions: [{ type: 'approve' }] });
    expect(scene.results().write).toEqual(STALE);
  });
});

// The node leaves no mark on a thread, and so has only its id to go by.
it.each(VERSIONS)('a thread is not the one of its id in another checkpointer, %s', async (kind) => {
  const { sceneOf } = world(kind);
  const before = async () => (await sceneOf({ replies: [WRITE] })).send();
  const scene = await sceneOf({ replies: [READ, { ...WRITE, before }] });
  await scene.send();
  expect(scene.results().write).toEqual(STALE);
});

it.each([{}, NO_THREAD])('a conversation outlasts a summary of its start (%j)', async (setup) => {
  const beforeModel = ({ messages }) => ({
    messages: [
      new RemoveMessage({ id: REMOVE_ALL_MESSAGES }),
      new HumanMessage('A summary.'),
      ...messages.slice(1).slice(-2),
    ],
  });
  const { sceneOf, change } = world('v2');
  const scene = await sceneOf({
    ...setup,
    inner: [createMiddleware({ name: 'Summary', beforeModel })],
    replies: [READ, { calls: [call('plain', 'other', 'x')] }, { ...WRITE, before: change }],
  });
  await scene.send();
  expect(scene.results().write).toEqual(STALE);
});

it.each([
  ['only a reply without calls', 2, false],
  ['no reply', 1, true],
])('a thread outlasts a summary that leaves %s', async (_, kept, wraps) => {
  const beforeModel = ({ messages }) => {
    if (messages.length < 5) return undefined;
    const summary = [
      new RemoveMessage({ id: REMOVE_ALL_MESSAGES }),
      new HumanMessage('A summary.'),
    ];
    return { messages: [...summary, ...messages.slice(-kept)] };
  };
  const { sceneOf, change } = world('v2');
  const inner = [createMiddleware({ name: 'Summary', beforeModel })];
  const scene = await sceneOf({ inner, wraps, replies: [READ, 'Read.', WRITE] });
  await scene.send();
  await change();
  await scene.send();
  expect(scene.results().write).toEqual(STALE);
});

it.each(['end', 'start'])("a thread outlasts another agent's answer at its %s", async (place) => {
  const { sceneOf, change } = world('v2');
  const scene = await sceneOf({ replies: [READ, 'Read.', WRITE] });
  const { messages } = await scene.send();
  await change();
  const adviser = await sceneOf({ ...NO_THREAD, replies: ['Advice.'] });
  const advice = (await adviser.send()).messages.at(-1);
  advice._updateId('advice');
  const removeAll = new RemoveMessage({ id: REMOVE_ALL_MESSAGES });
  const edit = place === 'end' ? [advice] : [removeAll, advice, ...messages];
  await scene.run({ messages: [...edit, new HumanMessage('Go on.')] });
  expect(scene.results().write).toEqual(STALE);
});
