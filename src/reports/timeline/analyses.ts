// A stay's analyses in a range. Every one has its say in the explanations, but a long range lists only some.
import { batchesOf } from '../../base/batches.ts';
import { type Level, type PipelineState, rank } from '../../base/vocabulary.ts';
import type { AnalysisResult } from '../../care/analysis/records.ts';
import type { Database } from '../../db/database.ts';
import { Pipeline } from '../../db/entities/pipeline.ts';
import type { Span } from '../spans.ts';
import { MAX_READINGS } from './readings.ts';
import { isReasonToRing, type TimelineReason } from './reasons.ts';

export const MAX_ANALYSES = 2000;
const THINNED_ANALYSES = 500;
const ROWS_PER_PIECE = 200;
const ENTITIES_PER_PIECE = 50;

/** What it takes to explain an analysis, and to choose among many. */
export interface Outcome extends Pick<
  Pipeline,
  'id' | 'createdAt' | 'finishedAt' | 'replayOf' | 'readingCount'
> {
  /** Of its readings. Until it has taken any, the moment that it was queued. Both ends count. */
  window: Span;
  level: Level | null;
  reason: TimelineReason;
  /** Of one that gave no answer. */
  errorCode: string | null;
}

export interface TimelineAnalysis extends Outcome {
  /** Without its request, once the newer analyses' requests hold as many readings as a timeline may. */
  pipeline: Pipeline;
}

const WITHOUT_ANSWER: Record<Exclude<PipelineState, 'DONE'>, TimelineReason> = {
  QUEUED: 'AWAITING_ANALYSIS',
  RUNNING: 'AWAITING_ANALYSIS',
  RETRYING: 'AWAITING_ANALYSIS',
  DEAD: 'DEAD_PIPELINE',
  REPLAYED: 'REPLAYED',
  SKIPPED: 'NOT_ANALYSED',
  CLOSED: 'NOT_ANALYSED',
  CANCELLED: 'NOT_ANALYSED',
};

/** An analysis records its decision to ring. Whether shadow mode then hid that is in its notice. */
function reasonOf(state: PipelineState, result: string | null, shadowSeqs: Set<number>): TimelineReason {
  if (state !== 'DONE') return WITHOUT_ANSWER[state];
  const { late, reason, noticeSeqs } = JSON.parse(result ?? '{}') as AnalysisResult;
  if (late || !reason) return late ? 'LATE' : 'AWAITING_ANALYSIS';
  return isReasonToRing(reason) && noticeSeqs.some((seq) => shadowSeqs.has(seq)) ? 'SHADOW' : reason;
}

/** Oldest first. `spans` are in order. */
export async function readOutcomes(
  { sql, spareTime }: Database,
  stay: { id: string; line: string },
  spans: Span[],
  shadowSeqs: Set<number>,
): Promise<Outcome[]> {
  const pipelines = sql
    .selectFrom('pipeline')
    .select([
      'id',
      'lane',
      'state',
      'createdAt',
      'finishedAt',
      'replayOf',
      'readingCount',
      'windowStart',
      'windowEnd',
      'level',
      'errorCode',
      'result',
    ])
    .where('subjectId', '=', stay.id);
  const outcomes = new Map<string, Outcome>();
  const gather = (query: typeof pipelines): Promise<(number | null)[]> =>
    spareTime.run(async () => {
      const rows = await query.execute();
      for (const { lane, state, result, errorCode, windowStart, windowEnd, ...row } of rows) {
        // A challenger's had no say. Left out here, since in the query the lane could draw a far wider index.
        if (lane !== stay.line) continue;
        const window = { from: windowStart ?? row.createdAt, to: windowEnd ?? row.createdAt };
        if (!spans.some(({ from, to }) => window.to >= from && window.from < to)) continue;
        const reason = reasonOf(state, result, shadowSeqs);
        outcomes.set(row.id, { ...row, window, reason, errorCode: state === 'DONE' ? null : errorCode });
      }
      return rows.map(({ windowEnd }) => windowEnd);
    });

  await gather(pipelines.where('windowEnd', 'is', null));
  const begun = pipelines.where('windowStart', '<', spans.at(-1)?.to ?? 0);
  for (let from = spans[0]?.from ?? 0; ;) {
    const last = (
      await gather(begun.where('windowEnd', '>=', from).orderBy('windowEnd').limit(ROWS_PER_PIECE))
    )[ROWS_PER_PIECE - 1];
    if (typeof last !== 'number') break;
    await gather(begun.where('windowEnd', '=', last));
    from = last + 1;
  }
  return [...outcomes.values()].sort(
    (one, other) => one.window.to - other.window.to || one.createdAt - other.createdAt,
  );
}

/** A ring says most, then a failure, then the higher level. */
const weightOf = ({ reason, level }: Outcome): number =>
  (isReasonToRing(reason) ? 20 : reason === 'DEAD_PIPELINE' ? 10 : 0) + rank(level ?? 'NONE');

/** All of them or, if they are many, the weightiest of each run. `share` is this stay's part of one timeline. */
export async function loadAnalyses(
  db: Database,
  outcomes: Outcome[],
  share: number,
): Promise<TimelineAnalysis[]> {
  const perRun =
    outcomes.length > MAX_ANALYSES * share ? Math.ceil(outcomes.length / (THINNED_ANALYSES * share)) : 1;
  const listed = [...batchesOf(outcomes, perRun)].map((run) =>
    run.reduce((kept, one) => (weightOf(one) >= weightOf(kept) ? one : kept)),
  );

  let room = MAX_READINGS * share;
  const lastWithout = listed.findLastIndex(({ readingCount }) => (room -= readingCount) < 0);
  const pipelines = new Map<string, Pipeline>();
  for (const [some, exclude] of [
    [listed.slice(0, lastWithout + 1), ['request']],
    [listed.slice(lastWithout + 1), []],
  ] as const) {
    for (const batch of batchesOf(some, ENTITIES_PER_PIECE)) {
      const found = await db.spareTime.run(() =>
        db.em.find(Pipeline, { id: batch.map(({ id }) => id) }, { exclude, disableIdentityMap: true }),
      );
      for (const pipeline of found as Pipeline[])
        pipelines.set(pipeline.id, Object.assign(pipeline, { request: pipeline.request ?? null }));
    }
  }
  return listed.flatMap((outcome) => {
    const pipeline = pipelines.get(outcome.id);
    return pipeline ? [{ ...outcome, pipeline }] : [];
  });
}
