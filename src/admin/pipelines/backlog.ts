import type { Caller } from '../../access/caller.ts';
import type { PipelineState } from '../../base/vocabulary.ts';
import { Pipeline } from '../../db/entities/pipeline.ts';
import type { Deps } from '../../access/access.ts';
import { isOpen } from '../../engine/breaker.ts';
import { readLane } from '../../engine/health.ts';
import { authorizeLanes, inScope } from './reads.ts';

export interface Backlog {
  productLine: string;
  queued: number;
  running: number;
  retrying: number;
  dead: number;
  needsReview: number;
  oldestWaitingSeconds: number;
  outboxDelaySeconds: number;
  breakerOpen: boolean;
}

export function listBacklogs(deps: Deps, caller: Caller, productLine?: string | null): Promise<Backlog[]> {
  const { lanes, wards } = authorizeLanes(deps, caller, productLine);
  return Promise.all(lanes.map((lane) => readBacklog(deps, lane, wards)));
}

export async function readBacklog(deps: Deps, lane: string, wards: string[] | null = null): Promise<Backlog> {
  const count = (state: PipelineState, needsReview = false): Promise<number> =>
    deps.db.em.count(Pipeline, { ...inScope({ lanes: [lane], wards }), state, needsReview });
  const [queued, running, retrying, dead, needsReview, { longestWait, outboxDelay }] = await Promise.all([
    count('QUEUED'),
    count('RUNNING'),
    count('RETRYING'),
    count('DEAD'),
    count('DONE', true),
    readLane(deps, lane),
  ]);
  return {
    productLine: lane,
    queued,
    running,
    retrying,
    dead,
    needsReview,
    oldestWaitingSeconds: longestWait / 1000,
    outboxDelaySeconds: outboxDelay / 1000,
    breakerOpen: isOpen(deps.lanes.state(lane).breaker),
  };
}
