import type { StoreInternals } from '../store/store.ts';
import { ToolStoreError } from '../types/errors.ts';
import { type CallRecord, type CallRecords, MAX_RESULT_BYTES } from './record.ts';

/** Fields are only ever added under one version, so that old and new processes can share a store. */
const VERSION = 1;
const STATES: unknown[] = ['running', 'paused', 'returned', 'threw', 'refused', 'ended'];
const MAX_KEEP_MS = 1000 * 365 * 24 * 60 * 60 * 1000;

/** The records of a scheduler that has a store. */
export function storedRecords({ records, encode, decode }: StoreInternals): CallRecords {
  /** A swap must name the very text that was read. */
  const texts = new WeakMap<CallRecord, string>();
  const textOf = (record: CallRecord): string => texts.get(record) ?? toText(record);

  function recordIn(text: string): CallRecord {
    const record = fromText(text);
    texts.set(record, text);
    return record;
  }

  return {
    async get(id) {
      const text = await records.get(id);
      return text === undefined ? undefined : recordIn(text);
    },

    async swap(id, expected, next, keepMs) {
      const kept = next && { text: textOf(next), keepMs: wholeMs(keepMs) };
      if (await records.swap(id, expected && textOf(expected), kept)) return next;
      const found = await records.get(id);
      // A client that has reconnected may send a swap twice, and then finds its own text.
      if (found === kept?.text) return next;
      return found === undefined ? undefined : recordIn(found);
    },

    async list() {
      const listed = new Map<string, CallRecord>();
      let cursor: string | undefined;
      do {
        const page = await records.list(cursor);
        for (const [id, text] of page.records) listed.set(id, recordIn(text));
        cursor = page.cursor;
      } while (cursor !== undefined);
      return listed;
    },

    pack: (value, part) => encode(value, part, MAX_RESULT_BYTES),

    unpack(packed) {
      try {
        return decode(packed as string);
      } catch {
        // The parser's own message would quote the result.
        throw unreadable('is damaged');
      }
    },
  };
}

const wholeMs = (ms: number): number =>
  ms === Infinity ? ms : Math.min(Math.max(Math.ceil(ms), 1), MAX_KEEP_MS);

/** `attempt` comes last, which tells the text from an earlier release's: see `STARTED_RECORD_PREFIX`. */
function toText(record: CallRecord): string {
  const { attempt, ...fields } = record as CallRecord & { attempt?: string };
  return JSON.stringify({ version: VERSION, ...fields, attempt });
}

function fromText(text: string): CallRecord {
  let problem = 'is damaged';
  try {
    const { version, ...record } = JSON.parse(text);
    if (version === VERSION && STATES.includes(record.state)) return record;
    if (version > VERSION) problem = 'was written by a newer version';
  } catch {
    // The parser's own message would quote the result.
  }
  return { state: 'unreadable', error: unreadable(problem) };
}

function unreadable(problem: string): ToolStoreError {
  const message = `The store's record of an earlier call ${problem}, so this call did not run.`;
  return new ToolStoreError(message, { effect: 'none' });
}
