import { Queue } from 'bullmq';
import { JOB_OPTIONS, type JobData } from '../format.ts';
import type { Mailbox } from './mailbox.ts';

// Small enough that a burst of jobs never keeps messages or the event loop waiting for long.
const BATCH_JOBS = 100;
const BATCH_LENGTH = 512 * 1024;

/** Adds jobs to a BullMQ queue in batches, and takes back those that are no longer wanted. */
export class JobSender {
  readonly #mailbox: Mailbox;
  readonly #queue: Promise<Queue<JobData> | undefined>;
  readonly #unsent = new Map<string, JobData>();
  #isSending = false;
  #batchSent: Promise<unknown> = Promise.resolve();

  constructor(mailbox: Mailbox, queueName: string) {
    this.#mailbox = mailbox;
    this.#queue = mailbox.opened.then((layout) => {
      if (!layout) return undefined;
      const options = { connection: mailbox.commands.redis, prefix: layout.bullPrefix };
      const queue = new Queue<JobData>(queueName, { ...options, defaultJobOptions: JOB_OPTIONS });
      return queue.on('error', (error) => mailbox.fail(error));
    });
  }

  add(id: string, data: JobData): void {
    this.#unsent.set(id, data);
    if (!this.#isSending) this.#during(this.#sendAll());
  }

  /** Only tidies up: a job that stays is declined when a worker offers to run it. */
  remove(id: string): void {
    if (this.#unsent.delete(id) || this.#mailbox.isLost) return;
    this.#during(this.#batchSent.then(async () => (await this.#queue)?.remove(id)));
  }

  #during(work: Promise<unknown>): void {
    work.catch((error) => this.#mailbox.fail(error)).finally(this.#mailbox.hold());
  }

  async #sendAll(): Promise<void> {
    this.#isSending = true;
    const queue = await this.#queue;
    await queue?.waitUntilReady();
    while (queue && this.#unsent.size > 0) {
      // Two are on their way at once, so that Redis stores one while the next is put together.
      const previous = this.#batchSent;
      this.#batchSent = queue.addBulk(this.#takeBatch());
      this.#during(this.#batchSent);
      await previous;
    }
    this.#isSending = false;
  }

  #takeBatch() {
    const batch = [];
    let length = 0;
    for (const [jobId, data] of this.#unsent) {
      this.#unsent.delete(jobId);
      batch.push({ name: data.name, data, opts: { jobId } });
      length += data.args.length;
      if (batch.length === BATCH_JOBS || length >= BATCH_LENGTH) break;
    }
    return batch;
  }
}
