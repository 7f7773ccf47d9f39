import { minutes } from '../../base/clock.ts';
import type { Health } from '../../base/vocabulary.ts';
import type { Engine } from '../../engine/engine.ts';
import { laneHealth, readLane } from '../../engine/health.ts';
import { NO_ADDRESS } from './staff.ts';

const SLOW = minutes(1);
const STUCK = minutes(2);

export interface ChannelHealth {
  health: Health;
  lastAcceptedAt: number | null;
}

/** A channel is seldom used, so one lost message makes it DOWN until another gets through. */
export async function readChannelHealth(deps: Engine, lane: string): Promise<ChannelHealth> {
  const finished = deps.db.sql
    .selectFrom('pipeline')
    .select('finishedAt')
    .where('lane', '=', lane)
    .orderBy('finishedAt', 'desc')
    .limit(1);
  const accepted = await finished.where('finishedAt', '>', 0).where('state', '=', 'DONE').executeTakeFirst();
  const lastAcceptedAt = accepted?.finishedAt ?? null;
  const lost = await finished
    .where('finishedAt', '>', lastAcceptedAt ?? 0)
    .where('state', '=', 'DEAD')
    .where('errorCode', '!=', NO_ADDRESS.code)
    .executeTakeFirst();
  const isStuck =
    (await readLane(deps, lane)).longestWait > STUCK && deps.clock.now() - (lastAcceptedAt ?? 0) > STUCK;
  return { health: lost || isStuck ? 'DOWN' : (await laneHealth(deps, lane, SLOW)).health, lastAcceptedAt };
}
