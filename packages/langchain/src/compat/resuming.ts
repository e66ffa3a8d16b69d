import type { RunnableConfig } from '@langchain/core/runnables';
import { entrypoint, getConfig, MemorySaver } from '@langchain/langgraph';
import manifest from '@langchain/langgraph/package.json' with { type: 'json' };
import { checkBy } from './probe.ts';

/** Whether the run began at this step, from a checkpoint. Later steps have no such field. */
export const isResumingHere = ({ configurable }: RunnableConfig): boolean =>
  configurable?.__pregel_resuming === true;

export const checkResuming = checkBy({
  installed: manifest.version,
  tested: '1.7.5',
  problem: 'a task does not show that it is resumed',
  async holds() {
    const graph = entrypoint({ name: 'probe', checkpointer: new MemorySaver() }, () => {
      if (isResumingHere(getConfig())) return 'resumed';
      throw new Error('Not resumed.');
    });
    const thread = { configurable: { thread_id: 'probe' } };
    const first = await graph.invoke({}, thread).catch(() => 'stopped');
    return first === 'stopped' && (await graph.invoke(null, thread)) === 'resumed';
  },
});
