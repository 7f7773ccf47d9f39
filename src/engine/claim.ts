import { sql as raw, type RawBuilder } from 'kysely';
import { seconds } from '../base/clock.ts';
import { Pipeline } from '../db/entities/pipeline.ts';
import { findByIds } from '../db/find-by-ids.ts';
import { afterProbe, callsAllowed, isOpen } from './breaker.ts';
import type { Lane, LaneTransaction } from './lane.ts';
import type { Message } from './queues/queue.ts';
import { logStep } from './stages.ts';
import { endPipeline, isWaiting } from './transitions.ts';

/**
 * Short, and renewed every second, so that a killed worker's slots come free long before a call times out. It runs
 * by the database's clock, so an instance whose own is wrong neither ends another's lease nor outlives its own.
 */
export const LEASE = seconds(10);
/** A message this far ahead of its time comes from an instance whose clock is ahead, and is kept. */
export const CLOCK_SKEW = seconds(2);
const TURN = seconds(1);

/** The right to make one call for a pipeline, and to report how it went. */
export interface Claim {
  pipelineId: string;
  fence: number;
  /** When its first lease ends. */
  startBy: number;
  request: object;
}

export interface Claimed {
  claims: Claim[];
  /** Pipelines whose messages are of no more use: finished, running elsewhere or put off. */
  stale: string[];
}

/** Claims as many of the messages' pipelines as the lane has slots for. They come best first. */
export async function claim(
  tx: LaneTransaction,
  lane: Lane,
  workerId: string,
  messages: Message[],
): Promise<Claimed> {
  const keptForAnother = isAnothersTurn(tx, workerId) ? 1 : 0;
  const { busy, leaseUntil } = await readSlots(tx);
  const slots = Math.max(0, tx.settings.analyzerConcurrency - busy - keptForAnother);
  const ids = messages.map(({ pipelineId }) => pipelineId);
  const pipelines = await findByIds(tx.em, Pipeline, ids);
  const stale: string[] = [];
  const due = new Map<Pipeline, Message>();
  for (const message of messages) {
    const pipeline = pipelines.get(message.pipelineId);
    const dueAt = pipeline?.lane === lane.name && isWaiting(pipeline) ? pipeline.dueAt : null;
    if (!pipeline || dueAt === null || dueAt > tx.now + CLOCK_SKEW) stale.push(message.pipelineId);
    else if (dueAt <= tx.now) due.set(pipeline, message);
  }

  const probing = isOpen(tx.lane.breaker);
  const taken = [...due].slice(0, Math.min(slots, callsAllowed(tx.lane.breaker, tx.now)));
  if (probing && taken.length > 0) tx.lane.breaker = afterProbe(tx.lane.breaker, tx.now, tx.settings);
  takeTurns(tx, workerId, taken.length === 0 && due.size > 0);

  const touched = taken.map(([pipeline]) => pipeline);
  const claims: Claim[] = [];
  for (const [pipeline, message] of taken) {
    if (pipeline.request === null) {
      endPipeline(tx, pipeline, 'CANCELLED', { detail: 'It holds no request' });
      stale.push(pipeline.id);
    } else {
      start(tx, pipeline, message, probing);
      pipeline.leaseUntil = leaseUntil;
      claims.push({
        pipelineId: pipeline.id,
        fence: pipeline.fence,
        startBy: tx.now + LEASE,
        request: pipeline.request,
      });
    }
  }
  if (touched.length > 0) await lane.changed?.(tx, touched);
  return { claims, stale };
}

const leaseEnd = ({ storeNow }: LaneTransaction): RawBuilder<number> => raw`${storeNow} + ${LEASE}`;

/** How many are in use, and until when one that is taken now is leased. */
async function readSlots(tx: LaneTransaction): Promise<{ busy: number; leaseUntil: number }> {
  await tx.em.flush();
  const { busy, leaseUntil } = await tx.sql
    .selectFrom('pipeline')
    .select(({ fn }) => [fn.countAll<number>().as('busy'), leaseEnd(tx).as('leaseUntil')])
    .where((eb) => eb.and({ lane: tx.lane.name, state: 'RUNNING' }))
    .executeTakeFirstOrThrow();
  return { busy: Number(busy), leaseUntil: Number(leaseUntil) };
}

function start(tx: LaneTransaction, pipeline: Pipeline, { publishedAt }: Message, probing: boolean): void {
  pipeline.state = 'RUNNING';
  pipeline.attempts += 1;
  pipeline.fence += 1;
  const since = (time: number | null, until: number): number => Math.max(0, until - (time ?? until));
  logStep(pipeline, { stage: 'PUBLISHED', at: publishedAt, durationMs: since(pipeline.dueAt, publishedAt) });
  logStep(pipeline, {
    stage: 'CLAIMED',
    at: tx.now,
    durationMs: since(publishedAt, tx.now),
    detail: probing ? 'Probe of the open breaker' : `Attempt ${pipeline.attempts}`,
  });
}

const isAnothersTurn = ({ lane: { turn }, now }: LaneTransaction, workerId: string): boolean =>
  turn !== null && turn.workerId !== workerId && turn.until > now && turn.until <= now + TURN + CLOCK_SKEW;

/** A worker refills its own slots as it frees them. Without turns, messages held by any other would starve. */
function takeTurns(tx: LaneTransaction, workerId: string, wentWithout: boolean): void {
  if (isAnothersTurn(tx, workerId)) return;
  tx.lane.turn = wentWithout && !isOpen(tx.lane.breaker) ? { workerId, until: tx.now + TURN } : null;
}

/** Extends the leases that still stand, and returns the claims that do not. */
export async function renew(tx: LaneTransaction, claims: Claim[]): Promise<Claim[]> {
  const ids = claims.map(({ pipelineId }) => pipelineId);
  const running = await tx.sql
    .selectFrom('pipeline')
    .select(['id', 'fence'])
    .where('id', 'in', ids)
    .where('state', '=', 'RUNNING')
    .execute();
  const fences = new Map(running.map(({ id, fence }) => [id, fence]));
  const stands = ({ pipelineId, fence }: Claim): boolean => fences.get(pipelineId) === fence;
  const standing = claims.filter(stands).map(({ pipelineId }) => pipelineId);
  if (standing.length > 0) {
    await tx.sql
      .updateTable('pipeline')
      .set({ leaseUntil: leaseEnd(tx) })
      .where('id', 'in', standing)
      .execute();
  }
  return claims.filter((held) => !stands(held));
}

/** Tells the sweeper that these pipelines' messages are not lost: a worker has them in hand. */
export async function vouchFor({ sql, now }: LaneTransaction, pipelineIds: string[]): Promise<void> {
  if (pipelineIds.length > 0)
    await sql
      .updateTable('pipeline')
      .set({ issuedAt: now })
      .where('id', 'in', pipelineIds)
      .where('issuedAt', '<', now)
      .execute();
}
