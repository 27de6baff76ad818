// How a task that was handed off is told.

import { AGENTS, CLAUDE, nameOf, TIERS } from './names';
import type { Band, Receipt, Task, Worker } from './protocol';

export function isOpen({ state }: Task): boolean {
  return state === 'waiting' || state === 'running';
}

/** The deep tier is the usual one, and goes unsaid. */
export function workerName({ agent, tier }: Worker): string {
  const name = nameOf(AGENTS, agent);
  if (tier === 'deep' || agent === 'codex') return name;
  if (agent === 'claudeCode') return `${name} on ${CLAUDE[tier]}`;
  return `${name} on the ${nameOf(TIERS, tier).toLowerCase()} tier`;
}

export function bandName({ least, most }: Band): string {
  return least === 0 ? `within ${most} min` : `in ${least} to ${most} min`;
}

/** For each task, the id of the first receipt that names it. */
export function firstReceipts(receipts: Receipt[]): Map<string, string> {
  const first = new Map<string, string>();
  for (const { id, kind, itemId } of receipts) {
    if (kind === 'task' && itemId !== null && !first.has(itemId)) first.set(itemId, id);
  }
  return first;
}
