// Puts back what a dead worker or a forgetful broker has dropped. The database alone says what is left to do.
import type { RawBuilder } from 'kysely';
import { seconds } from '../base/clock.ts';
import { UNFINISHED_STATES, WAITING_STATES } from '../base/vocabulary.ts';
import { Pipeline } from '../db/entities/pipeline.ts';
import type { Rows, Sql } from '../db/tables.ts';
import { CLOCK_SKEW, LEASE } from './claim.ts';
import type { Engine } from './engine.ts';
import { readLane } from './health.ts';
import { hasRunOut } from './leases.ts';
import { issue } from './outbox.ts';
import type { Queue } from './queues/queue.ts';
import { logStep } from './stages.ts';
import { retryOrGiveUp } from './transitions.ts';

/** A message gets this long to reach a worker before it may count as lost. */
const DELIVERY_TIME = seconds(3);
const REISSUE_BATCH = 2000;
const RECALL_BATCH = 200;

export const unfinishedPipelines = (sql: Sql, lane: string): Rows<'pipeline'> =>
  sql.selectFrom('pipeline').where('lane', '=', lane).where('state', 'in', UNFINISHED_STATES);

export const expiredLeases = (sql: Sql, lane: string, storeNow: RawBuilder<number>): Rows<'pipeline'> =>
  sql
    .selectFrom('pipeline')
    .where((eb) => eb.and({ lane, state: 'RUNNING' }))
    .where(hasRunOut('leaseUntil', LEASE, storeNow));

export async function expireLeases(deps: Engine, name: string): Promise<void> {
  const findIn = (sql: Sql): Promise<{ id: string }[]> =>
    expiredLeases(sql, name, deps.db.now).select('id').execute();
  if ((await findIn(deps.db.sql)).length === 0) return;

  const lane = deps.lanes.get(name);
  await deps.lanes.write(name, async (tx) => {
    const expired = await tx.em.find(Pipeline, { id: (await findIn(tx.sql)).map(({ id }) => id) });
    for (const pipeline of expired) {
      pipeline.calls += 1;
      pipeline.errorCode = lane.failureCode;
      logStep(pipeline, {
        stage: 'FAILED',
        at: tx.now,
        detail: 'Its worker went silent, and the lease expired',
      });
      // The attempt stays spent: a request that kills its worker must not be tried for ever.
      retryOrGiveUp(tx, pipeline, { retryable: true, notBefore: tx.now });
    }
    if (expired.length > 0) await lane.changed?.(tx, expired);
    tx.afterCommit(() => deps.metrics.expiredLeases.inc({ line: name }, expired.length));
  });
}

/** What a clock that was ahead has dated must not wait for the others to get there. */
export async function recallFromFuture({ db, clock, lanes }: Engine, name: string): Promise<void> {
  const soon = clock.now() + CLOCK_SKEW;
  const putOff = { lane: name, state: WAITING_STATES, issuedAt: { $gt: soon } };
  const latest = await db.em.find(Pipeline, putOff, {
    fields: ['log', 'dueAt'],
    orderBy: { issuedAt: 'desc' },
    limit: RECALL_BATCH,
  });
  // A backoff ends in the future too, but did not begin there.
  const ids = latest
    .filter(({ log, dueAt }) => (log.at(-1)?.at ?? 0) > soon || (dueAt ?? 0) <= soon)
    .map(({ id }) => id);
  if (ids.length === 0) return;
  await lanes.write(name, async (tx) => {
    for (const pipeline of await tx.em.find(Pipeline, { ...putOff, id: ids })) {
      pipeline.dueAt = tx.now;
      pipeline.awaitedSince &&= Math.min(pipeline.awaitedSince, tx.now);
      issue(tx, pipeline, tx.now);
    }
  });
}

/**
 * A long wait alone proves nothing, since an overloaded analyzer is normal. Messages are missing when more
 * pipelines wait than the queue holds, and the missing ones are those issued longest ago.
 */
export async function reissueLostMessages(deps: Engine, queue: Queue, name: string): Promise<void> {
  const issuedAt = { $lt: deps.clock.now() - DELIVERY_TIME };
  const overdue = { lane: name, state: WAITING_STATES, dueAt: { $ne: null }, issuedAt };
  const waiting = await deps.db.em.count(Pipeline, overdue);
  if (waiting === 0 || (await readLane(deps, name)).outboxDelay > seconds(1)) return;

  const queued = await queue.depth(name);
  // Duplicates can hide a loss in the count, so the oldest goes again regardless, while the queue stays bounded.
  const missing = queued < 2 * waiting ? Math.max(1, waiting - queued) : 0;
  if (missing === 0) return;

  // Chosen outside the lock, since it takes sorting all that wait.
  const oldest = await deps.db.em.find(Pipeline, overdue, {
    fields: ['id'],
    orderBy: { issuedAt: 'asc' },
    limit: Math.min(missing, REISSUE_BATCH),
  });
  await deps.lanes.write(name, async (tx) => {
    const lost = await tx.em.find(Pipeline, { ...overdue, id: oldest.map(({ id }) => id) });
    for (const pipeline of lost) issue(tx, pipeline, tx.now);
    tx.afterCommit(() => deps.metrics.reissued.inc({ line: name }, lost.length));
  });
}
