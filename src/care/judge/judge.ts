// One judge per line follows the reading log, and commits its cursor with whatever it decides. Its memory is a
// cache: after any failure it is thrown away, and built again as a successor would build it.
import pLimit from 'p-limit';
import { v7 as uuid } from 'uuid';
import { paceOf } from '../../clinical/index.ts';
import type { ReadingLog } from '../../db/entities/log.ts';
import { prepared } from '../../db/prepared.ts';
import type { Sql } from '../../db/tables.ts';
import type { Engine } from '../../engine/engine.ts';
import type { LaneTransaction } from '../../engine/lane.ts';
import { areInputsHeard } from '../../notices/status/source.ts';
import { keepTroubles } from '../alerts/places.ts';
import { lineConfig, type LinePolicy, presentPolicy } from '../alerts/policy.ts';
import { readStayAlerts } from '../alerts/store.ts';
import { askForAnalyses } from '../analysis/ask.ts';
import { dischargeUnlisted } from '../stays/census.ts';
import type { Chart } from './chart.ts';
import { Charts } from './charts.ts';
import { decide, Pending } from './decisions.ts';
import { discardFiled, Filing, isClosed, isDueForFiling } from './filing.ts';
import { adoptStays, readCheckpoints } from './load.ts';
import { Announcer } from './overview.ts';

type Progress = Pick<ReadingLog, 'judgedAt' | 'filedSeq' | 'reviewMs'>;

const selectLog = prepared((sql, { line }: { line: string }) =>
  sql
    .selectFrom('reading_log')
    .select(['judgeId', 'headSeq', 'judgedSeq', 'judgedAt', 'filedSeq', 'reviewMs'])
    .where('line', '=', line),
);
const updateLog = prepared((sql, log: Omit<ReadingLog, 'headSeq'>) => {
  const { line, judgeId, judgedSeq, judgedAt, filedSeq, reviewMs } = log;
  return sql
    .updateTable('reading_log')
    .set({ judgedSeq, judgedAt, filedSeq, reviewMs })
    .set((eb) => ({ unseenReadings: eb('unseenReadings', '+', log.unseenReadings) }))
    .where('line', '=', line)
    .where('judgeId', '=', judgeId);
});

export class Judge {
  readonly #engine: Engine;
  readonly #line: string;
  readonly #oneAtATime = pLimit(1);
  readonly #announcer: Announcer;
  #id = uuid();
  #charts: Charts | null = null;
  /** As of the last round. */
  #progress: Progress = { judgedAt: 0, filedSeq: 0, reviewMs: null };
  #linePace: number | null = null;

  constructor(engine: Engine, line: string) {
    this.#engine = engine;
    this.#line = line;
    this.#announcer = new Announcer(engine, line);
  }

  /** Judges what has been appended. */
  follow(): Promise<void> {
    return this.#work(async (charts) => {
      await this.#decide(charts);
      if (charts.attention.mayAsk) await this.#file(charts, []);
      await this.#announcer.tellIfDue(charts.byKey, this.#policy());
    });
  }

  /** The same, and then all that time alone brings. Once a second. */
  makeRound(): Promise<void> {
    return this.#work(async (charts) => {
      const [engine, line] = [this.#engine, this.#line];
      await this.#decide(charts);
      const all = [...charts.byKey.values()];
      const stays = all.flatMap(({ stayInCare }) => stayInCare ?? []);
      this.#linePace = medianPace(all);

      const sourceIsHeard = await areInputsHeard(engine, line);
      const policy = this.#policy();
      const troubles = engine.lanes.state(line).troubles ?? [];
      const silentWards = await charts.hearing.update(
        engine.db.sql,
        line,
        { stays, sourceIsHeard, troubles },
        policy,
      );
      charts.review(policy);
      await this.#decide(charts);

      const due = all.filter((chart) => isDueForFiling(chart, policy.now));
      for (const chart of all) chart.lateAtLastRound = chart.late.length;
      await this.#file(charts, due, { isRound: true });
      await this.#announcer.tellIfDue(charts.byKey, policy, { isRound: true });
      await keepTroubles(engine, line, ['WARD_SILENT'], silentWards);
      const gone = stays
        .filter((stay) => charts.hearing.hasLeft(stay, policy.now))
        .map(({ patient }) => patient.key);
      await dischargeUnlisted(engine, line, gone);
    });
  }

  #work(step: (charts: Charts) => Promise<void>): Promise<void> {
    return this.#oneAtATime(async () => {
      try {
        const { sql } = this.#engine.db;
        const log = await this.#readLog(sql);
        if (log.judgeId !== this.#id) this.#charts = null;
        const charts = (this.#charts ??= await this.#takeOver());
        await charts.follow(sql, log.headSeq, this.#policy());
        await step(charts);
      } catch (error) {
        this.#charts = null;
        throw error;
      }
    });
  }

  async #takeOver(): Promise<Charts> {
    const { db } = this.#engine;
    const line = this.#line;
    this.#id = uuid();
    await db.sql.updateTable('reading_log').set({ judgeId: this.#id }).where('line', '=', line).execute();
    const { judgedSeq, judgedAt, filedSeq, reviewMs } = await this.#readLog(db.sql);
    this.#progress = { judgedAt, filedSeq, reviewMs };
    const byKey = await readCheckpoints(db.sql, line);
    this.#linePace = medianPace([...byKey.values()]);
    await adoptStays(db, line, byKey, this.#policy());

    const charts = new Charts(this.#engine, line, byKey, filedSeq);
    await charts.follow(db.sql, judgedSeq, this.#policy(), { isReplay: true });
    const alerts = await readStayAlerts(db.sql, line);
    for (const chart of byKey.values()) chart.alerts = alerts.get(chart.memory.stay?.id ?? '') ?? [];
    return charts;
  }

  async #decide(charts: Charts): Promise<void> {
    if (charts.pending.isEmpty) return;
    await this.#commit(charts, async (tx) => {
      // Staff change alerts under this lock too, so from here the log and the stored alerts agree.
      await charts.follow(tx.sql, (await this.#readLog(tx.sql)).headSeq, this.#policy());
      const { pending } = charts;
      charts.pending = new Pending();
      charts.attention.noteRings(await decide(this.#engine, tx, pending));
    });
  }

  /** Files these charts, and those whose readings an analysis is to take now. */
  #file(charts: Charts, due: Chart[], { isRound = false } = {}): Promise<void> {
    const policy = this.#policy();
    const filing = new Filing(this.#line, charts.seq);
    for (const chart of due) filing.add(chart);
    const entries = isRound ? charts.stepTrials(lineConfig(this.#engine, this.#line), policy) : [];
    for (const [chart, entry] of entries) filing.addEntry(chart, entry);
    const all = isRound ? [...charts.byKey.values()] : [];
    const isAtRest = (chart: Chart): boolean => chart.memory.unseen.length === 0 && !isClosed(chart, policy);
    if (isRound && filing.isEmpty && charts.seq === this.#progress.filedSeq && all.every(isAtRest)) {
      this.#progress = {
        judgedAt: policy.now,
        filedSeq: charts.seq,
        reviewMs: charts.attention.reviewMs(policy),
      };
      return this.#saveCursor(this.#engine.db.sql, charts);
    }
    return this.#commit(charts, async (tx) => {
      await askForAnalyses(tx, charts, filing, policy, { isRound });
      await filing.write(tx.sql);
      if (!isRound) return;

      const filedSeq = all.reduce(
        (least, { changed }) => Math.min(least, (changed?.seq ?? Infinity) - 1),
        charts.seq,
      );
      const closed = all.filter((chart) => chart.filedSeq <= filedSeq && isClosed(chart, policy));
      for (const chart of closed) {
        charts.byKey.delete(chart.patientKey);
        charts.attention.forget(chart);
      }
      await discardFiled(tx.sql, this.#line, filedSeq, closed);
      this.#progress = { judgedAt: tx.now, filedSeq, reviewMs: charts.attention.reviewMs(policy) };
    });
  }

  #commit(charts: Charts, work: (tx: LaneTransaction) => Promise<void>): Promise<void> {
    let isRepeat = false;
    return this.#engine.lanes.write(this.#line, async (tx) => {
      if (isRepeat) throw new Error('A deadlock undid a transaction that the charts have already taken');
      isRepeat = true;
      await work(tx);
      await tx.em.flush();
      await this.#saveCursor(tx.sql, charts);
    });
  }

  async #saveCursor(sql: Sql, { seq, attention }: Charts): Promise<void> {
    const cursor = {
      line: this.#line,
      judgeId: this.#id,
      judgedSeq: seq,
      unseenReadings: attention.takeGivenUp(),
    };
    const { numAffectedRows } = await updateLog(sql, { ...cursor, ...this.#progress });
    if (numAffectedRows === 0n) throw new Error('Another instance has become the judge of this line');
  }

  async #readLog(sql: Sql): Promise<Omit<ReadingLog, 'line' | 'unseenReadings'>> {
    return (await selectLog(sql, { line: this.#line })).rows[0]!;
  }

  #policy(): LinePolicy {
    const listeningSince = this.#charts?.hearing.lineSince ?? null;
    return { ...presentPolicy(this.#engine, this.#line), linePace: this.#linePace, listeningSince };
  }
}

function medianPace(charts: Chart[]): number | null {
  const paces = charts.flatMap(({ stayInCare }) => (stayInCare && paceOf(stayInCare.watch)) ?? []);
  return Float64Array.from(paces).sort()[paces.length >> 1] ?? null;
}
