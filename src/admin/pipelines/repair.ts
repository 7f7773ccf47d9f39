// What operators do to pipelines. Each checks the state that it starts from, and is safe to repeat.
import type { FilterQuery } from '@mikro-orm/core';
import { z } from 'zod';
import { audit } from '../../access/audit.ts';
import type { Caller } from '../../access/caller.ts';
import type { AuditAction } from '../../base/audit-actions.ts';
import { batchesOf } from '../../base/batches.ts';
import { Refusal } from '../../base/errors.ts';
import { checkInput, reasonText } from '../../base/input.ts';
import { MAX_PAGE } from '../../base/page.ts';
import { type PipelineState, UNFINISHED_STATES } from '../../base/vocabulary.ts';
import { Pipeline } from '../../db/entities/pipeline.ts';
import { findByIds } from '../../db/find-by-ids.ts';
import type { Deps } from '../../access/access.ts';
import { loadRequest, type StoredRequest } from '../../care/analysis/request.ts';
import { createPipeline } from '../../engine/create.ts';
import type { LaneTransaction } from '../../engine/lane.ts';
import { authorizeLanes, inScope } from './reads.ts';
import { logStep } from '../../engine/stages.ts';
import { endPipeline } from '../../engine/transitions.ts';

const REPAIRS = {
  REPLAY: { action: 'replayPipelines', to: 'REPLAYED', from: ['DEAD', 'CLOSED', 'SKIPPED', 'CANCELLED'] },
  SKIP: { action: 'skipPipelines', to: 'SKIPPED', from: ['DEAD', ...UNFINISHED_STATES] },
  CLOSE: { action: 'closePipelines', to: 'CLOSED', from: ['DEAD', ...UNFINISHED_STATES] },
} satisfies Record<string, { action: AuditAction; to: PipelineState; from: PipelineState[] }>;
export type Repair = keyof typeof REPAIRS;

export interface Selection {
  ids: string[];
  reason: string;
}
const selectionSchema = z.object({ ids: z.array(z.string()).max(MAX_PAGE), reason: reasonText });

/** Returns them in the order given; for a replay, the new pipelines. One refusal leaves them all as they were. */
export async function repairByIds(
  deps: Deps,
  caller: Caller,
  repair: Repair,
  input: Selection,
): Promise<Pipeline[]> {
  const { pipelines, reason } = await select(deps, caller, input);
  for (const pipeline of pipelines) needsRepair(pipeline, repair);
  const repaired = await inEachLane(deps, pipelines, (tx, own) =>
    applyRepair(deps, tx, caller, repair, own, reason),
  );
  if (repair !== 'REPLAY') return repaired;
  const replayIds = repaired.flatMap(({ replayedBy }) => replayedBy ?? []);
  const replays = await findByIds(deps.db.em, Pipeline, replayIds);
  return replayIds.flatMap((id) => replays.get(id) ?? []);
}

/** Takes late results off the list for review. */
export async function reviewPipelines(deps: Deps, caller: Caller, input: Selection): Promise<Pipeline[]> {
  const { pipelines, reason } = await select(deps, caller, input);
  return inEachLane(deps, pipelines, (tx, own) => {
    for (const pipeline of own.filter(({ needsReview }) => needsReview)) {
      pipeline.needsReview = false;
      logStep(pipeline, { stage: 'REVIEWED', at: tx.now, actor: caller.name, detail: reason });
      audit(deps, tx, caller, {
        action: 'reviewPipelines',
        line: pipeline.lane,
        subject: pipeline.id,
        patientKey: pipeline.patientKey,
        detail: { reason },
      });
    }
  });
}

export interface DeadFilter {
  productLine?: string | null;
  /** These two bound the time of death. */
  from?: number | null;
  to?: number | null;
  errorCode?: string | null;
}

function deadPipelines(
  deps: Deps,
  caller: Caller,
  { productLine, from, to, errorCode }: DeadFilter,
): FilterQuery<Pipeline> {
  return {
    ...inScope(authorizeLanes(deps, caller, productLine)),
    state: 'DEAD',
    finishedAt: { $gte: from ?? 0, $lt: to ?? Number.MAX_SAFE_INTEGER },
    ...(errorCode && { errorCode }),
  };
}

export function countDeadPipelines(deps: Deps, caller: Caller, filter: DeadFilter): Promise<number> {
  return deps.db.em.count(Pipeline, deadPipelines(deps, caller, filter));
}

/** `expectedCount` is what `countDeadPipelines` gave, so that nobody repairs more than they looked at. */
export async function repairByFilter(
  deps: Deps,
  caller: Caller,
  input: { action: Repair; filter: DeadFilter; reason: string; expectedCount: number },
): Promise<number> {
  const filter = deadPipelines(deps, caller, input.filter);
  const { reason } = checkInput(z.object({ reason: reasonText }), input);
  const dead = await deps.db.em.find(Pipeline, filter, { fields: ['id', 'lane'], orderBy: { id: 'asc' } });
  if (dead.length > 0 && dead.length !== input.expectedCount) {
    throw new Refusal(
      'CONFLICT',
      `The filter matches ${dead.length} dead pipelines, not ${input.expectedCount}.`,
    );
  }
  for (const batch of batchesOf(dead, MAX_PAGE)) {
    await inEachLane(deps, batch, (tx, own) => {
      const stillDead = own.filter(({ state }) => state === 'DEAD');
      return applyRepair(deps, tx, caller, input.action, stillDead, reason);
    });
  }
  return dead.length;
}

async function select(
  deps: Deps,
  caller: Caller,
  input: Selection,
): Promise<{ pipelines: Pipeline[]; reason: string }> {
  const scope = authorizeLanes(deps, caller);
  const { ids, reason } = checkInput(selectionSchema, input);
  const found = await deps.db.em.find(Pipeline, { id: ids, ...inScope(scope) });
  const pipelines = [...new Set(ids)].map((id) => {
    const pipeline = found.find((each) => each.id === id);
    if (!pipeline) throw new Refusal('NOT_FOUND', `There is no pipeline ${id.slice(0, 40)}.`);
    return pipeline;
  });
  return { pipelines, reason };
}

/** Reads each lane's share again, under its lock. Returns them as `work` left them, in the order given. */
async function inEachLane(
  deps: Deps,
  pipelines: Pick<Pipeline, 'id' | 'lane'>[],
  work: (tx: LaneTransaction, own: Pipeline[]) => Promise<void> | void,
): Promise<Pipeline[]> {
  const after = new Map<string, Pipeline>();
  for (const [lane, share] of Map.groupBy(pipelines, (pipeline) => pipeline.lane)) {
    await deps.lanes.write(lane, async (tx) => {
      const own = await tx.em.find(Pipeline, { id: share.map(({ id }) => id) });
      await work(tx, own);
      for (const pipeline of own) after.set(pipeline.id, pipeline);
    });
  }
  return pipelines.flatMap(({ id }) => after.get(id) ?? []);
}

function needsRepair({ id, state, request }: Pipeline, repair: Repair): boolean {
  const { to, from } = REPAIRS[repair];
  if (state === to) return false;
  if (!from.some((each) => each === state)) {
    throw new Refusal(
      'CONFLICT',
      `Pipeline ${id} is ${state}. To be ${to} it must be one of ${from.join(', ')}.`,
    );
  }
  if (repair === 'REPLAY' && request === null)
    throw new Refusal('CONFLICT', `Pipeline ${id} holds no request to send.`);
  return true;
}

async function applyRepair(
  deps: Deps,
  tx: LaneTransaction,
  caller: Caller,
  repair: Repair,
  pipelines: Pipeline[],
  reason: string,
): Promise<void> {
  const lane = deps.lanes.get(tx.lane.name);
  const due = pipelines.filter((pipeline) => needsRepair(pipeline, repair));
  if (repair === 'REPLAY' && Object.hasOwn(deps.config.lines, lane.name)) await refuseIfExpired(tx, due);

  const why = { actor: caller.name, detail: reason };
  const replays = repair === 'REPLAY' ? due.map((pipeline) => replay(tx, pipeline, why)) : [];
  for (const pipeline of due) {
    endPipeline(tx, pipeline, REPAIRS[repair].to, why);
    audit(deps, tx, caller, {
      action: REPAIRS[repair].action,
      line: lane.name,
      subject: pipeline.id,
      patientKey: pipeline.patientKey,
      detail: { reason },
    });
  }
  if (due.length > 0) await lane.changed?.(tx, [...due, ...replays]);
}

async function refuseIfExpired({ sql }: LaneTransaction, analyses: Pipeline[]): Promise<void> {
  for (const { id, request } of analyses) {
    if (!(await loadRequest(sql, request as StoredRequest)))
      throw new Refusal(
        'CONFLICT',
        `The readings of pipeline ${id} are older than readingDays, and have been deleted.`,
      );
  }
}

function replay(tx: LaneTransaction, original: Pipeline, why: { actor: string; detail: string }): Pipeline {
  const { id, lane, subjectId, patientKey, wardCode, late, request, windowStart, windowEnd, readingCount } =
    original;
  const window = { request, windowStart, windowEnd, readingCount };
  const again = createPipeline(tx, {
    lane,
    subjectId,
    patientKey,
    wardCode,
    late,
    ...window,
    replayOf: id,
    ...why,
  });
  original.replayedBy = again.id;
  return again;
}
