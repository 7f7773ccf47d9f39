// The record of an analysis: what it concluded, and what came of that.
import { v7 as uuid } from 'uuid';
import type { Analysis } from '../../analyzers/analyzer.ts';
import { seconds } from '../../base/clock.ts';
import { type Assessor, atLeast, type Conclusion } from '../../base/vocabulary.ts';
import { type Listing, type Policy, type Reason, screen } from '../../clinical/index.ts';
import { Pipeline } from '../../db/entities/pipeline.ts';
import { findByIds } from '../../db/find-by-ids.ts';
import { bit } from '../../db/tables.ts';
import { createRecord, type NewPipeline } from '../../engine/create.ts';
import type { LaneTransaction } from '../../engine/lane.ts';
import { logStep } from '../../engine/stages.ts';
import type { Chart } from '../judge/chart.ts';
import { listingOf } from '../stays/changes.ts';

/** Someone who was on no list. */
const STRANGER: Listing = {
  location: { wardCode: null, roomId: null, deptCode: null },
  age: null,
  profile: null,
  label: '',
  doubt: null,
};

export interface Consequence {
  /** Why it rang or stayed silent. */
  reason: Reason;
  noticeSeqs: number[];
}

/** A line's pipeline's `result`. Its `reason` is null if it was late, and until the judge has taken it. */
export interface AnalysisResult extends Analysis, Omit<Consequence, 'reason'> {
  assessedBy: Assessor;
  late: boolean;
  reason: Reason | null;
}

export function keepAnswer(pipeline: Pipeline, answer: Analysis, assessedBy: Assessor): void {
  const result: AnalysisResult = { ...answer, assessedBy, late: false, reason: null, noticeSeqs: [] };
  Object.assign(pipeline, { result, level: answer.level, assessedBy });
}

/** It could not ring, so at HIGH or above a person must look at it. */
export function markLate({ now }: LaneTransaction, pipeline: Pipeline): void {
  const level = pipeline.level ?? 'NONE';
  pipeline.result = { ...pipeline.result, late: true };
  Object.assign(pipeline, { late: true, needsReview: atLeast(level, 'HIGH') });
  logStep(pipeline, { stage: 'RECORDED', at: now, detail: `${level}: LATE` });
}

function markJudged({ now }: LaneTransaction, pipeline: Pipeline, consequence: Consequence): void {
  const { reason, noticeSeqs } = consequence;
  pipeline.result = { ...pipeline.result, ...consequence };
  logStep(pipeline, { stage: 'RECORDED', at: now, detail: `${pipeline.level}: ${reason}` });
  if (noticeSeqs.length === 0) return;
  const durationMs = now - (pipeline.log[0]?.at ?? now);
  logStep(pipeline, { stage: 'PUSHED', at: now, durationMs, detail: `Notice ${noticeSeqs.join(', ')}` });
}

export async function completeRecords(
  tx: LaneTransaction,
  byPipeline: Map<string, Consequence>,
): Promise<void> {
  const pipelines = await findByIds(tx.em, Pipeline, byPipeline.keys());
  for (const [id, consequence] of byPipeline) {
    const pipeline = pipelines.get(id);
    if (pipeline) markJudged(tx, pipeline, consequence);
  }
}

export async function recordLateAnswers(tx: LaneTransaction, pipelineIds: string[]): Promise<void> {
  for (const pipeline of (await findByIds(tx.em, Pipeline, pipelineIds)).values()) markLate(tx, pipeline);
}

/** The rules have already judged these readings, so nobody is called. A null consequence is a late one. */
export function recordByRules(
  tx: LaneTransaction,
  draft: NewPipeline,
  conclusion: Conclusion,
  consequence: Consequence | null,
): void {
  const pipeline = createRecord(tx, draft);
  keepAnswer(pipeline, conclusion, 'RULES');
  if (consequence) markJudged(tx, pipeline, consequence);
  else markLate(tx, pipeline);
}

export function reviewLateReadings(tx: LaneTransaction, chart: Chart, policy: Policy): void {
  const late = chart.late.splice(0).sort((one, other) => one.time - other.time);
  const [first, last] = [late[0], late.at(-1)];
  const { stay } = chart.memory;
  if (!first || !last) return;
  const window = { windowStart: first.time, windowEnd: last.time, readingCount: late.length };
  const conclusion = screen(late, stay ? listingOf(stay.patient, null) : STRANGER, policy);
  listForReview(tx, chart, conclusion, window, first.receivedAt);
}

/** What would have been HIGH and could not ring, unless staff have as much in front of them already. */
export function listForReview(
  tx: LaneTransaction,
  { memory, alerts, patientKey }: Chart,
  conclusion: Conclusion,
  window: { windowStart: number; windowEnd: number; readingCount: number },
  arrivedAt: number,
): void {
  const { stay, reviewed } = memory;
  const { level } = conclusion;
  const goesOn =
    reviewed && Math.abs(window.windowStart - reviewed.through) <= seconds(tx.settings.windowSeconds);
  const isShown = alerts.some((alert) => alert.kind === 'CLINICAL' && atLeast(alert.level, level));
  if (!atLeast(level, 'HIGH') || isShown || (goesOn && atLeast(reviewed.level, level))) return;

  memory.reviewed = { level, through: window.windowEnd };
  const about = {
    lane: tx.lane.name,
    subjectId: stay?.id ?? uuid(),
    patientKey,
    wardCode: stay?.patient.location.wardCode ?? null,
  };
  recordByRules(tx, { ...about, ...window, log: [{ stage: 'FETCHED', at: arrivedAt }] }, conclusion, null);
}

/** Whether the rules have listed these readings for review already, at this level or above. */
export async function isListedByRules({ sql }: LaneTransaction, pipeline: Pipeline): Promise<boolean> {
  const { subjectId, windowStart, windowEnd, level } = pipeline;
  const listed = await sql
    .selectFrom('pipeline')
    .select('level')
    .where((eb) => eb.and({ subjectId, assessedBy: 'RULES', needsReview: bit(true) }))
    .where('windowEnd', '>=', windowStart)
    .where('windowStart', '<=', windowEnd)
    .execute();
  return listed.some((each) => atLeast(each.level ?? 'NONE', level ?? 'NONE'));
}
