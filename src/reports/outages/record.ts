// Writes down how each part of a lane is, so that the past can say what was down, and why.
import { seconds } from '../../base/clock.ts';
import type { Health } from '../../base/vocabulary.ts';
import { HealthSpan, type Part } from '../../db/entities/health.ts';
import type { Deps } from '../../access/access.ts';
import { laneHealth } from '../../engine/health.ts';
import { LEASE_TERM } from '../../engine/leases.ts';
import { readConsumer } from '../../notices/status/device-feed.ts';
import { readSourceHealth } from '../../notices/status/source.ts';

/** A span that goes on is written this often. */
const RENEW = seconds(10);
/** After a longer pause in the looks, nobody can say what happened in between. */
export const LONGEST_PAUSE = seconds(30);
const LONGEST_CAUSE = 2000;

interface Condition {
  part: Part;
  health: Health;
  cause: string | null;
}

async function readConditions(deps: Deps, lane: string): Promise<Condition[]> {
  const isLine = Object.hasOwn(deps.config.lines, lane);
  const patience = isLine ? seconds(deps.lanes.settings(lane).fallbackSeconds) : Infinity;
  const { health, cause } = await laneHealth(deps, lane, patience);
  const analyzer = { part: 'ANALYZER', health, cause } as const;
  if (isLine) {
    const source = await readSourceHealth(deps, lane);
    return [{ part: 'SOURCE', health: source.health, cause: source.problems.join('\n') || null }, analyzer];
  }
  const feed = await readConsumer(deps);
  return feed ? [{ part: 'DEVICE_FEED', health: feed.health, cause: feed.problem }, analyzer] : [analyzer];
}

export const newestSpan = ({ db }: Pick<Deps, 'db'>, lane: string, part: Part): Promise<HealthSpan | null> =>
  db.em.findOne(HealthSpan, { lane, part }, { orderBy: { to: 'desc', id: 'desc' } });

/** Returns what to call every few seconds, for a line or for device alarms. */
export function healthRecorder(deps: Deps, lane: string): () => Promise<void> {
  let lookedAt = -Infinity;
  /** As this last wrote them. Another instance may have written since, if it has lost the lease meanwhile. */
  const spans = new Map<Part, HealthSpan | null>();
  return async () => {
    const conditions = await readConditions(deps, lane);
    const now = deps.clock.now();
    // By a clock that cannot step, so that a step of the other is not taken for a pause.
    const wasWatching = performance.now() - lookedAt < LONGEST_PAUSE;
    if (performance.now() - lookedAt > LEASE_TERM) spans.clear();
    for (const { part, health, ...condition } of conditions) {
      const cause = condition.cause?.slice(0, LONGEST_CAUSE) ?? null;
      const last = spans.get(part) ?? (await newestSpan(deps, lane, part));
      const at = Math.max(now, last?.to ?? 0);
      const isUnbroken = last !== null && (wasWatching || at - last.to < LONGEST_PAUSE);
      const goesOn = isUnbroken && last.health === health;
      const isWritten = isUnbroken && (!goesOn || at - last.to >= RENEW);
      spans.set(part, goesOn && !isWritten ? last : null);
      if (isWritten)
        await deps.db.em.nativeUpdate(HealthSpan, { id: last.id }, { to: at, ...(goesOn && { cause }) });
      if (!goesOn) await deps.db.em.insert(HealthSpan, { lane, part, health, from: at, to: at, cause });
    }
    lookedAt = performance.now();
  };
}
