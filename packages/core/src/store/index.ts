// `@parallel-tools/core/store`: what this project's stores are built on. Not for applications.
export {
  type AcquireResult,
  type Backend,
  type Grant,
  type KeySpec,
  type LeaseListener,
  type Passing,
  type PermitPage,
  PERMITS_PER_PAGE,
  type PermitSpec,
  type PermitState,
  type Rate,
  type Reading,
  type Renewal,
  STORE_FORMAT,
  type StoredPermit,
  type WakeUp,
} from './backend.ts';
export { checkLeaseMs, createStore, STORE_CHECKS, type StoreOptions } from './create-store.ts';
export { type Entry, parseEntry, QUEUE, RANK } from './queues.ts';
export { type KeptText, type RecordPage, type Records, STARTED_RECORD_PREFIX } from './records.ts';
export { StorageBackend } from './rules/storage-backend.ts';
export type { Storage } from './rules/storage.ts';
export { EMPTY_LOG } from './seen.ts';
export type { StoreInternals } from './store.ts';
export { decodeWakeUp, encodeWakeUp } from './wake-up.ts';
