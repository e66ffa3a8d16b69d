// `@parallel-tools/core/driver`: what the author of a driver needs, and a user does not.
export { checkDriver } from '../types/driver.ts';
export { keepKeysUntil } from '../execution/current-call.ts';
export { asStarted } from '../types/driver-errors.ts';
export { type OffloadOrigin, originOf } from './offload.ts';
export { resolveDriver } from './resolve-driver.ts';
export { type Answer, answerOf, encodeThrown, readAnswer } from '../serialization/answer.ts';
export {
  decodePayload,
  encodePayload,
  type Payload,
  type PayloadOptions,
  payloadText,
} from '../serialization/payload.ts';
export { type CallFacts, factsOf } from '../types/call.ts';
