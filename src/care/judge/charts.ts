// A line's charts, kept up to the log's head. It writes nothing: it only collects what a transaction must look at.
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { minutes, seconds } from '../../base/clock.ts';
import { atLeast } from '../../base/vocabulary.ts';
import { after, isCalm, judge, type Judgement, paceOf, paceOfReadings } from '../../clinical/index.ts';
import type { LineConfig } from '../../config/load.ts';
import type { Sql } from '../../db/tables.ts';
import type { Engine } from '../../engine/engine.ts';
import { followInEachPlace } from '../alerts/follow.ts';
import type { LinePolicy } from '../alerts/policy.ts';
import { Attention, type Levels } from '../analysis/attention.ts';
import { type Batch, type PatientReading, readBatches, type StayNews } from '../log/batch.ts';
import { isTrialDue, type NewEntry, stepTrial } from '../trial/arms.ts';
import { Chart } from './chart.ts';
import { type Moment, Pending } from './decisions.ts';
import { Hearing } from './hearing.ts';

/** The longest that catching up keeps the event loop to itself. */
const SLICE_MS = 20;
/** A crisis that is over by the time it is read still rings if it is this recent. An older one is listed for review. */
const STILL_NEWS = minutes(1);

const CLOCK_SLACK = seconds(5);

const CALM: Levels = { level: 'NONE', rulesLevel: 'NONE' };

type Cause = Pick<Moment, 'arrivedAt' | 'pipelineId'> & { isCertain?: boolean };

export class Charts {
  readonly hearing = new Hearing();
  readonly attention = new Attention();
  readonly byKey: Map<string, Chart>;
  /** The last batch that the charts have taken. */
  seq: number;
  pending = new Pending();
  readonly #engine: Pick<Engine, 'log' | 'metrics'>;
  readonly #line: string;
  #followedAt = -Infinity;
  /** Readings that come together are judged by where they end, and by the worst that they passed through. */
  readonly #unjudged = new Map<Chart, { arrivedAt: number; worst: Judgement | null }>();

  constructor(engine: Pick<Engine, 'log' | 'metrics'>, line: string, byKey: Map<string, Chart>, seq: number) {
    this.#engine = engine;
    this.#line = line;
    this.byKey = byKey;
    this.seq = seq;
  }

  /** Takes the batches up to `through`. A replay is of those whose consequences are already committed. */
  async follow(sql: Sql, through: number, policy: LinePolicy, { isReplay = false } = {}): Promise<void> {
    let sliceEnd = performance.now() + SLICE_MS;
    const earliest = Math.min(this.#followedAt, policy.now) - CLOCK_SLACK;
    for await (const batch of readBatches(sql, this.#line, this.seq, through)) {
      // It came since the last look, whatever the clock of the instance that appended it says.
      batch.at = Math.min(Math.max(batch.at, earliest), policy.now + CLOCK_SLACK);
      this.#takeReadings(batch, policy, isReplay);
      for (const news of batch.news ?? []) {
        const chart = this.#chartFor(news.patientKey, batch);
        if (chart) this.#guard(chart, () => this.#takeNews(chart, news, batch.at, policy, isReplay));
      }
      if (performance.now() < sliceEnd) continue;
      await yieldToOthers();
      sliceEnd = performance.now() + SLICE_MS;
    }
    for (const chart of this.#unjudged.keys()) this.#guard(chart, () => this.#judgeReadings(chart, policy));
    this.seq = Math.max(this.seq, through);
    if (!isReplay) this.#followedAt = policy.now;
  }

  /** Sees what time alone has changed for each stay, unless a reading just has. */
  review(policy: LinePolicy): void {
    this.attention.beginRound();
    for (const chart of this.byKey.values()) {
      if (!chart.isFresh) this.#guard(chart, () => this.#judge(chart, policy, { arrivedAt: null }));
      chart.isFresh = false;
    }
  }

  /** Steps the arms of the comparison. A line with no AI of either kind has nothing to compare. */
  stepTrials(config: LineConfig, policy: LinePolicy): Map<Chart, NewEntry> {
    const entries = new Map<Chart, NewEntry>();
    if (!policy.hasAi && !config.challenger) return entries;
    for (const chart of this.byKey.values()) {
      const { stay } = chart.memory;
      if (!stay || !isTrialDue(stay.trial, policy.now)) continue;
      const own = { ...policy, listeningSince: this.hearing.since(stay) };
      const entry = this.#guard(chart, () => stepTrial({ name: this.#line, config }, stay, own));
      if (entry) entries.set(chart, entry);
    }
    return entries;
  }

  #takeReadings(batch: Batch, ofLine: LinePolicy, isReplay: boolean): void {
    const { readings = [], at } = batch;
    let byPatient: Map<string, PatientReading[]> | undefined;
    for (const reading of readings) {
      const { patientKey } = reading;
      const chart = this.#chartFor(patientKey, batch);
      if (!chart) continue;
      const stay = chart.stayInCare;
      let policy = ofLine;
      // A patient's first reading is not a lone one if others have come with it.
      if (stay && paceOf(stay.watch) === null) {
        byPatient ??= Map.groupBy(readings, (each) => each.patientKey);
        const first = byPatient.get(patientKey)?.slice(0, 50) ?? [];
        policy = { ...ofLine, linePace: paceOfReadings(first) ?? ofLine.linePace };
      }
      this.#guard(chart, () => {
        const unjudged = this.#unjudged.get(chart);
        if (stay && unjudged && !isCalm(stay.watch, policy)) {
          const judgement = judge(stay.watch, policy);
          if (atLeast(judgement.level, unjudged.worst?.level ?? 'HIGH')) unjudged.worst = judgement;
        } else if (stay && !unjudged && !isReplay) this.#unjudged.set(chart, { arrivedAt: at, worst: null });
        chart.takeReading(reading, at, policy);
      });
    }
  }

  #judgeReadings(chart: Chart, policy: LinePolicy): void {
    const unjudged = this.#unjudged.get(chart);
    const { stay } = chart.memory;
    this.#unjudged.delete(chart);
    if (!unjudged || !stay) return;
    const { arrivedAt, worst } = unjudged;
    const present = worst && judge(stay.watch, policy);
    if (worst && present && !atLeast(present.level, worst.level)) {
      if ((present.newestAt ?? 0) - (worst.newestAt ?? 0) <= STILL_NEWS)
        this.#judge(chart, policy, { arrivedAt }, worst);
      else this.pending.passedOver.push({ chart, judgement: worst, arrivedAt });
    }
    this.#judge(chart, policy, { arrivedAt });
    chart.isFresh = true;
  }

  #takeNews(chart: Chart, news: StayNews, at: number, policy: LinePolicy, isReplay: boolean): void {
    this.#judgeReadings(chart, policy);
    chart.isFresh = false;
    const counted = chart.takeNews(news, at, policy);
    if (isReplay || news.type === 'challenged') return;
    if (news.type === 'answered') {
      const { pipelineId } = news;
      this.attention.noteAnswer();
      if (counted) this.#judge(chart, policy, { arrivedAt: at, pipelineId, isCertain: true });
      else this.pending.lateAnswers.push(pipelineId);
    } else if (chart.memory.stay?.id === news.stayId) {
      // What was judged before the resolve would open the alert again.
      if (news.type === 'resolved') this.pending.drop(news.stayId);
      const isCertain = news.type === 'resolved' || news.type === 'alertsChanged';
      this.#judge(chart, policy, { arrivedAt: at, isCertain });
    }
  }

  /** Null if its checkpoint already holds this batch. */
  #chartFor(patientKey: string, { seq, at }: Batch): Chart | null {
    const chart = this.byKey.getOrInsertComputed(patientKey, newChart);
    if (seq <= chart.filedSeq) return null;
    chart.changed ??= { seq, at };
    return chart;
  }

  #judge(chart: Chart, ofLine: LinePolicy, cause: Cause, given?: Judgement): void {
    const { stay } = chart.memory;
    if (!stay) return;
    const listeningSince = this.hearing.since(stay);
    const policy = listeningSince === ofLine.listeningSince ? ofLine : { ...ofLine, listeningSince };
    if (!given && !cause.isCertain && chart.alerts.length === 0 && isCalm(stay.watch, policy)) {
      chart.level = 'NONE';
      return this.attention.consider(chart, stay, CALM, policy);
    }
    const judgement = given ?? judge(stay.watch, policy);
    const changes = followInEachPlace(chart.alerts, judgement, stay.patient, policy);
    if (changes.length > 0 || cause.isCertain) {
      this.pending.add({ chart, stay, patient: stay.patient, judgement, policy, ...cause });
      chart.alerts = after(chart.alerts, changes);
    }
    chart.level = judgement.level;
    this.attention.consider(chart, stay, judgement, policy);
  }

  /** One stay that cannot be judged stops no other, and shows as unwatched. */
  #guard<Result>(chart: Chart, step: () => Result): Result | null {
    try {
      return step();
    } catch (err) {
      const about = { err, line: this.#line, stayId: chart.memory.stay?.id };
      if (!chart.isFaulty) this.#engine.log.error(about, 'A stay could not be judged');
      this.#engine.metrics.jobFailures.inc({ task: `${this.#line} judge` });
      chart.isFaulty = true;
      return null;
    }
  }
}

const newChart = (patientKey: string): Chart => new Chart(patientKey);
