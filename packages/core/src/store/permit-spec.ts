import type { LockRequest } from '../locks/lock-table.ts';
import type { PermitSpec } from './backend.ts';
import { digest, keyQueues, QUEUE } from './queues.ts';
import { logId } from './seen.ts';
import type { ToolSlot } from './tool-slot.ts';

interface Ancestor {
  readonly id: string;
  readonly request: LockRequest;
  readonly toolSlot: ToolSlot | undefined;
}

/** A lock request in terms of queues. Its `pools` are filled in each time that it asks. */
export function specOf(
  id: string,
  request: LockRequest,
  ancestors: readonly Ancestor[],
): PermitSpec {
  const { tool, keys, schedulerLimit, rate, changes, scope } = request;
  return {
    id,
    tool: tool.toWellFormed(),
    ...keyQueues(keys),
    ancestors: toolsById(ancestors),
    pools: [],
    autoGrant: schedulerLimit || rate || ancestors.length > 0 ? undefined : true,
    rate: rate && { queue: QUEUE.rate + digest(rate.name), calls: rate.calls, perMs: rate.perMs },
    changes: changes?.map(logId),
    scope: scope?.toWellFormed(),
    schedulerLimit: schedulerLimit?.name,
  };
}

/**
 * A call that has ended but lent its slot to an ancestor counts as an ancestor too, since that slot
 * stays taken until the borrower and its descendants are done.
 */
function toolsById(ancestors: readonly Ancestor[]): Record<string, string> {
  const tools: Record<string, string> = {};
  for (const { id, request, toolSlot } of ancestors) {
    tools[id] = request.tool.toWellFormed();
    for (let slot = toolSlot?.lender; slot && !slot.isInUse; slot = slot.lender) {
      tools[slot.ownerId] = tools[id];
    }
  }
  return tools;
}
