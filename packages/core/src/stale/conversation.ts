import { ToolStoreError } from '../types/errors.ts';
import type { SeenTable, WriteLog } from '../types/seen-table.ts';
import type { Sighting } from './sighting.ts';
import { type TrackedKey, watchIdsOf } from './tracked-key.ts';

const FORMAT = 1;

/** What a conversation knows of one key. */
export interface Knowledge {
  seen: Sighting;
  /** What it knew when it asked for a write that was then held, if that step read the key again. */
  beforePause?: Sighting | undefined;
}

/** A read whose result the model has yet to get. */
export interface PendingRead {
  sighting: Sighting;
  /** Asked when the step ends. */
  readonly reachedModel: () => boolean;
}

/** One step's view of what its model has seen. Steps that are nested in its calls share it. */
export class Conversation {
  readonly id: string;
  readonly table: SeenTable;
  /** Whether the step that owns it has ended. A nested step may go on, but no model gets its reads. */
  hasEnded = false;
  /** By the id of the key, in the order of reading. */
  readonly #pending = new Map<string, PendingRead[]>();

  constructor(id: string, table: SeenTable) {
    this.id = id;
    this.table = table;
  }

  /** By the id of the key. The keys that it has never seen are left out. */
  async recall(ids: readonly string[]): Promise<Map<string, Knowledge>> {
    const texts = ids.length > 0 ? await this.table.get(ids.map((id) => this.id + id)) : [];
    return new Map(texts.flatMap((text, i) => (text ? [[ids[i]!, parse(text)] as const] : [])));
  }

  async remember(knowledge: ReadonlyMap<string, Knowledge>): Promise<void> {
    if (knowledge.size === 0) return;
    await this.table.set(
      [...knowledge].map(([id, each]) => [
        this.id + id,
        JSON.stringify({ format: FORMAT, ...each }),
      ]),
    );
  }

  /** The logs of these keys, by id. From now on, every write of them is noted. */
  async watch(keys: readonly TrackedKey[]): Promise<Map<string, WriteLog[]>> {
    const ids = keys.map(watchIdsOf);
    const logs = keys.length > 0 ? await this.table.watch(ids.flat()) : [];
    let next = 0;
    return new Map(keys.map(({ id }, i) => [id, ids[i]!.map(() => logs[next++]!)]));
  }

  pendingReads(id: string): readonly PendingRead[] {
    return this.#pending.get(id) ?? [];
  }

  addRead(id: string, read: PendingRead): void {
    if (this.hasEnded) return;
    if (this.#pending.has(id)) this.#pending.get(id)!.push(read);
    else this.#pending.set(id, [read]);
  }

  /**
   * Counts the step's reads as seen. `held` and `resumed` are the ids of the keys that its held and
   * its resumed calls write: the model asked for a held call before it got this step's reads.
   */
  async endStep({ held, resumed }: { held: string[]; resumed: string[] }): Promise<void> {
    const learnt = this.#learnt();
    this.#pending.clear();

    const stillHeld = new Set(held);
    const reread = held.filter((id) => learnt.has(id));
    const released = resumed.filter((id) => !stillHeld.has(id) && !learnt.has(id));
    // Both are sent at once, so the next step finds these reads even if it does not wait for this.
    const [earlier] = await Promise.all([
      this.recall([...reread, ...released]),
      this.remember(learnt),
    ]);

    const changed = new Map<string, Knowledge>();
    for (const [id, { seen, beforePause }] of earlier) {
      if (stillHeld.has(id))
        changed.set(id, { ...learnt.get(id)!, beforePause: beforePause ?? seen });
      else if (beforePause) changed.set(id, { seen });
    }
    await this.remember(changed);
  }

  /**
   * For when the model may or may not get the step's results. A key's first sighting can only add a
   * refusal, so it counts. A later one could lift a refusal, so it does not.
   */
  async keepFirstReads(): Promise<void> {
    const learnt = this.#learnt();
    for (const id of (await this.recall([...learnt.keys()])).keys()) learnt.delete(id);
    await this.remember(learnt);
  }

  #learnt(): Map<string, Knowledge> {
    const learnt = new Map<string, Knowledge>();
    for (const [id, reads] of this.#pending) {
      const last = reads.findLast((read) => read.reachedModel());
      if (last) learnt.set(id, { seen: last.sighting });
    }
    return learnt;
  }
}

function parse(text: string): Knowledge {
  const { format, ...knowledge } = JSON.parse(text) as Knowledge & { format: unknown };
  if (format === FORMAT) return knowledge;
  throw new ToolStoreError(
    'A newer version wrote down what this conversation has seen, so the call did not run.',
    { effect: 'none' },
  );
}
