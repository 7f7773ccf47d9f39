// Readings become pipelines, no faster than the analyzer takes them. A short queue keeps each request fresh, and
// leaves the choice of who is next to the last moment.
import { seconds } from '../../base/clock.ts';
import { UNFINISHED_STATES } from '../../base/vocabulary.ts';
import { conclusionOf, judge, latestVitals, whySilent } from '../../clinical/index.ts';
import { isOpen } from '../../engine/breaker.ts';
import { createPipeline } from '../../engine/create.ts';
import type { LaneTransaction } from '../../engine/lane.ts';
import type { LinePolicy } from '../alerts/policy.ts';
import type { Chart, WatchedStay } from '../judge/chart.ts';
import type { Charts } from '../judge/charts.ts';
import type { Filing } from '../judge/filing.ts';
import type { ChunkRef } from '../log/chunks.ts';
import type { Want } from './attention.ts';
import { recordByRules, reviewLateReadings } from './records.ts';
import { draftOf } from './request.ts';

/** Two hours at a monitor's pace, and days of anything slower. */
const MOST_UNSEEN_READINGS = 7200;
/** Of a line without an AI, in one round. */
const MOST_RECORDS = 200;

export async function askForAnalyses(
  tx: LaneTransaction,
  charts: Charts,
  filing: Filing,
  policy: LinePolicy,
  { isRound }: { isRound: boolean },
): Promise<void> {
  const { attention } = charts;
  const old = isRound && policy.hasAi ? findOldReadings(charts, policy) : null;

  if (!policy.hasAi) {
    for (const want of attention.choose(MOST_RECORDS, new Set(), tx.now)) {
      const { chart, stay } = want;
      if (chart.isFaulty) continue;
      const judgement = judge(stay.watch, policy);
      const silent = { reason: whySilent(chart.alerts, judgement, policy), noticeSeqs: [] };
      const draft = draftOf(tx.lane.name, stay, look(want, filing, -Infinity, tx.now), policy);
      recordByRules(tx, draft, conclusionOf(judgement, policy), attention.takeRing(chart) ?? silent);
      stay.answeredAt = tx.now;
    }
  } else if (attention.isWanted || old) {
    const { room, underWay, isBackfilling, isCrowded } = await readLoad(tx, charts);
    const chosen = attention.choose(room, underWay, tx.now);
    for (const want of chosen) {
      const chunks = look(want, filing, want.chart.currentFrom(policy), tx.now);
      const { stay, urgent } = want;
      if (chunks.length === 0 || !stay.lastLook) continue;
      const draft = draftOf(tx.lane.name, stay, chunks, policy);
      stay.lastLook.pipelineId = createPipeline(tx, { ...draft, urgent: urgent || isCrowded }).id;
    }
    // In an outage it would take the probes from live work.
    const isIdle = chosen.length < room && !(isOpen(tx.lane.breaker) && underWay.size > 0);
    if (old && isIdle && !isBackfilling) backfill(tx, old, filing, policy);
  }

  for (const chart of filing.charts) {
    reviewLateReadings(tx, chart, policy);
    attention.giveUp(chart, MOST_UNSEEN_READINGS);
  }
}

interface Load {
  room: number;
  /** The stays whose last request is unanswered. */
  underWay: Set<string>;
  isBackfilling: boolean;
  /** Whether replays or reanalyses are waiting, which live requests must pass. */
  isCrowded: boolean;
}

async function readLoad({ sql, lane, settings }: LaneTransaction, { byKey }: Charts): Promise<Load> {
  const unfinished = await sql
    .selectFrom('pipeline')
    .select(['id', 'subjectId', 'patientKey', 'state', 'late'])
    .where('lane', '=', lane.name)
    .where('state', 'in', UNFINISHED_STATES)
    .execute();
  const { live = [], others = [] } = Object.groupBy(unfinished, ({ id, patientKey }) =>
    byKey.get(patientKey ?? '')?.memory.stay?.lastLook?.pipelineId === id ? 'live' : 'others',
  );
  // One that backs off for a fault of its own leaves its place to others.
  const inLine = live.filter(({ state }) => state !== 'RETRYING' || isOpen(lane.breaker));
  const slots = settings.analyzerConcurrency;
  return {
    room: slots + Math.ceil(slots / 4) - inLine.length,
    underWay: new Set(live.map(({ subjectId }) => subjectId)),
    isBackfilling: others.some(({ late }) => late),
    isCrowded: others.some(({ state }) => state === 'QUEUED'),
  };
}

/** Takes the unseen chunks that reach past `from`, the readings of this moment included. */
function look({ chart, stay, rulesLevel }: Want, filing: Filing, from: number, at: number): ChunkRef[] {
  stay.lastLook = { at, vitals: latestVitals(stay.watch), rulesLevel };
  return takeUnseen(chart, filing, ({ newest }) => newest >= from);
}

function takeUnseen(chart: Chart, filing: Filing, isWanted: (chunk: ChunkRef) => boolean): ChunkRef[] {
  filing.add(chart);
  const { taken = [], left = [] } = Object.groupBy(chart.memory.unseen, (chunk) =>
    isWanted(chunk) ? 'taken' : 'left',
  );
  chart.memory.unseen = left;
  return taken;
}

interface OldReadings {
  chart: Chart;
  stay: WatchedStay;
  first: ChunkRef;
}

/** Of the readings that are too old for a live analysis, those that have waited longest. */
function findOldReadings({ byKey }: Charts, policy: LinePolicy): OldReadings | null {
  let found: OldReadings | null = null;
  for (const chart of byKey.values()) {
    const { stay, unseen } = chart.memory;
    if (!stay || unseen.length === 0) continue;
    const from = chart.currentFrom(policy);
    const first = unseen.find(({ newest }) => newest < from);
    if (first && first.receivedAt < (found?.first.receivedAt ?? Infinity)) found = { chart, stay, first };
  }
  return found;
}

function backfill(
  tx: LaneTransaction,
  { chart, stay, first }: OldReadings,
  filing: Filing,
  policy: LinePolicy,
): void {
  const until = Math.min(chart.currentFrom(policy) - 1, first.oldest + seconds(tx.settings.windowSeconds));
  const isInWindow = (chunk: ChunkRef): boolean =>
    chunk === first || (chunk.oldest >= first.oldest && chunk.newest <= until);
  const draft = draftOf(tx.lane.name, stay, takeUnseen(chart, filing, isInWindow), policy);
  createPipeline(tx, { ...draft, late: true, detail: 'Backfill' });
}
