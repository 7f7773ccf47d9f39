import { seconds } from '../base/clock.ts';
import type { Health } from '../base/vocabulary.ts';
import type { Breaker, LaneState, Shadow } from '../db/entities/lane.ts';
import { prepared } from '../db/prepared.ts';
import type { Engine } from './engine.ts';
import { isFailing } from './breaker.ts';
import { unsentMessages } from './outbox.ts';

/** A healthy broker confirms in milliseconds. */
const STUCK_OUTBOX = seconds(3);

const selectLane = prepared((sql, { lane }: { lane: string }) =>
  sql
    .selectFrom('lane')
    .select(['headSeq', 'breaker', 'shadow'])
    .select([
      sql
        .selectFrom('pipeline')
        .select(({ fn }) => fn.min('awaitedSince').as('time'))
        .where('lane', '=', lane)
        .as('awaitedSince'),
      unsentMessages(sql, lane)
        .select(({ fn }) => fn.min('dueAt').as('time'))
        .as('unsentSince'),
    ])
    .where('name', '=', lane),
);

export interface LaneNow extends Pick<LaneState, 'headSeq' | 'breaker' | 'shadow'> {
  /** How long its most overdue live pipeline has been due, in milliseconds. */
  longestWait: number;
  /** The same, of its oldest unsent message. */
  outboxDelay: number;
}

export async function readLane({ db, clock }: Pick<Engine, 'db' | 'clock'>, lane: string): Promise<LaneNow> {
  const { headSeq, breaker, shadow, awaitedSince, unsentSince } = (await selectLane(db.sql, { lane }))
    .rows[0]!;
  const since = (time: number | null): number => Math.max(0, clock.now() - (time ?? Infinity));
  return {
    headSeq,
    breaker: JSON.parse(breaker) as Breaker,
    shadow: JSON.parse(shadow) as Shadow,
    longestWait: since(awaitedSince),
    outboxDelay: since(unsentSince),
  };
}

/** Whether the lane's work gets done: `patience` is how long live work may be overdue. */
export async function laneHealth(
  deps: Engine,
  name: string,
  patience: number,
): Promise<{ health: Health; cause: string | null; state: LaneNow }> {
  const state = await readLane(deps, name);
  const causes = [
    state.breaker.failed.length > 0 && (state.breaker.cause ?? 'The call failed'),
    state.outboxDelay > STUCK_OUTBOX && 'The queue takes nothing.',
    state.longestWait > patience && 'Work is overdue. Is an instance with the workers role running?',
  ];
  const cause = causes.find((each) => each !== false) ?? null;
  return { health: isFailing(state.breaker) ? 'DOWN' : cause === null ? 'OK' : 'DEGRADED', cause, state };
}
