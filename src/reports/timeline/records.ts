import type { StoredRequest } from '../../care/analysis/request.ts';
import type { Database } from '../../db/database.ts';
import { holds, isEmpty, overlap, type Span } from '../spans.ts';
import { loadAnalyses, type Outcome, readOutcomes, type TimelineAnalysis } from './analyses.ts';
import type { TimelineNotice } from './notices.ts';
import type { PlacedStay } from './placements.ts';
import { readStayReadings, splitRejected, type TimelineReading } from './readings.ts';

export interface StayRecords extends Pick<PlacedStay, 'stay' | 'placements' | 'shown'> {
  readings: TimelineReading[];
  analyses: TimelineAnalysis[];
  notices: TimelineNotice[];
  readingsThinned: boolean;
  /** These two cover the whole range, however much is left out above. */
  heard: Span[];
  outcomes: Outcome[];
}

/** `own` is when readings under its key were this stay's, and `share` its part of what one timeline may hold. */
export async function readRecords(
  db: Database,
  { stay, placements, shown }: PlacedStay,
  { own, notices, share }: { own: Span; notices: TimelineNotice[]; share: number },
): Promise<StayRecords> {
  const shadowSeqs = new Set(notices.flatMap(({ notice }) => (notice.shadow ? [notice.seq] : [])));
  const outcomes = await readOutcomes(db, stay, shown, shadowSeqs);
  const analyses = await loadAnalyses(db, outcomes, share);
  const spans = shown.map((span) => overlap(span, own)).filter((span) => !isEmpty(span));
  const { readings, thinned, heard } = await readStayReadings(db, stay, spans, share);

  const firstRuns = outcomes.filter(({ replayOf, readingCount }) => replayOf === null && readingCount > 0);
  let next = 0;
  const stored = readings.map((reading): TimelineReading => {
    while ((firstRuns[next]?.window.to ?? Infinity) < reading.time) next++;
    const run = firstRuns[next];
    const tookIt =
      run && run.window.from <= reading.time && reading.receivedAt <= (run.finishedAt ?? Infinity);
    return { ...splitRejected(reading), pipelineId: tookIt ? run.id : null };
  });
  const older = analyses
    .flatMap(readingsWithin)
    .filter(({ time }) => time < (heard[0]?.from ?? Infinity) && shown.some((span) => holds(span, time)))
    .sort((one, other) => one.time - other.time);
  return {
    stay,
    placements,
    shown,
    notices,
    outcomes,
    analyses,
    heard,
    readings: [...older, ...stored],
    readingsThinned: thinned,
  };
}

/** A request that holds its own readings keeps them past retention. */
function readingsWithin({ pipeline: { id, request, replayOf } }: TimelineAnalysis): TimelineReading[] {
  const body = (request as StoredRequest | null)?.body;
  return (replayOf === null ? (body?.readings ?? []) : []).map(({ time, values, rejected = null }) => ({
    time: Date.parse(time),
    values,
    rejected,
    pipelineId: id,
  }));
}
