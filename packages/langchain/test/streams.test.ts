// What a caller who streams sees of a step, with and without us.
import { createAgent } from 'langchain';
import { expect, it } from 'vitest';
import { chatModel, KINDS } from './agents.ts';
import { call, createScene } from './scene.ts';

it.each(KINDS)('the values of subgraphs are those of stock, %s', async (kind) => {
  async function chunksOf(options) {
    const team = await createScene(kind, { replies: ['Found.'] });
    const helper = createAgent({ model: chatModel(team.server.baseURL) });
    const scene = await createScene(kind, {
      options,
      calls: [call('write', 'a', 'a'), call('write', 'b', 'b')],
      bodies: { a: () => helper.invoke({ messages: ['Find it.'] }).then(() => 'Helped.') },
    });
    const config = { ...scene.thread, streamMode: 'values', subgraphs: true };
    const chunks = await Array.fromAsync(await scene.agent().stream({ messages: ['go'] }, config));
    return chunks.map(([, { messages }]) => messages.at(-1).text);
  }

  const stock = await chunksOf('stock');
  expect(stock).toContain('Found.');
  expect(await chunksOf({})).toEqual(stock);
});
