// One line's source, and what the jobs that read it share.
import pLimit from 'p-limit';
import { minutes, seconds } from '../../base/clock.ts';
import type { PatientReading } from '../../base/vocabulary.ts';
import { hasVitals, type SourceConfig } from '../../config/source.ts';
import { SourceRoster } from '../../db/entities/source.ts';
import { type ForeignDatabase, openReadOnly } from '../../db/foreign/database.ts';
import { SourceError } from '../../db/foreign/errors.ts';
import { CLOCK_TOLERANCE } from '../../db/foreign/times.ts';
import { prepared } from '../../db/prepared.ts';
import type { Engine } from '../../engine/engine.ts';
import { PATIENCE, reportInput } from '../../notices/status/source.ts';
import { loadSpans, placeBookmark, Reader } from './reader.ts';
import { openTable } from './table.ts';

const FUTURE_ROW_MEMORY = minutes(5);

type Duty = 'vitals' | 'patients' | 'catching up' | 'searching' | 'reconciling';

const selectReport = prepared((sql, { line }: { line: string }) =>
  sql
    .selectFrom('input_report as report')
    .leftJoin('source_state as state', 'state.line', 'report.line')
    .select(['at', 'caughtUpAt', 'purgedBefore'])
    .where('report.line', '=', line)
    .where('input', '=', 'source'),
);

export class Source {
  readonly engine: Engine;
  readonly line: string;
  readonly config: SourceConfig;
  readonly database: ForeignDatabase;
  /** When a reading last came, by `performance.now()`. */
  heardAt = 0;
  /** Those in the last list, and those outside it whose rows have had it read again. Null before the first. */
  knownKeys: Set<string> | null = null;
  hasStranger = false;
  /** When the last poll that left no new row unread began. */
  caughtUpAt = 0;
  readonly #oneAtATime = pLimit(1);
  readonly #problems = new Map<Duty, string>();
  #reader: Reader | null = null;
  #reportedAt: number | null = null;
  #answeredAt = 0;
  #futureRowAt = -Infinity;

  constructor(engine: Engine, line: string, config: SourceConfig) {
    this.engine = engine;
    this.line = line;
    this.config = config;
    this.database = openReadOnly(config.url, { ...config, directory: engine.config.directory });
  }

  /** Null until a poll has opened one. */
  get reader(): Reader | null {
    return this.#reader;
  }

  /** One step on the spans. It is left out if `reader` has been replaced meanwhile. */
  async step<Result>(reader: Reader, work: () => Promise<Result>): Promise<Result | undefined> {
    return this.#oneAtATime(() => (reader === this.#reader ? work() : undefined));
  }

  /** Null while there are no vitals. It starts afresh from the store if another instance has polled meanwhile. */
  open(): Promise<Reader | null> {
    return this.#oneAtATime(async () => {
      const { engine, line, config } = this;
      const [stored] = (await selectReport(engine.db.sql, { line })).rows;
      if (this.caughtUpAt === 0 || (stored?.at ?? null) !== this.#reportedAt) {
        this.#reader = null;
        this.#reportedAt = stored?.at ?? null;
        this.caughtUpAt = stored?.caughtUpAt ?? engine.clock.now();
      }
      if (!this.#reader && hasVitals(config)) {
        const table = await openTable(this.database, config, engine.clock);
        const bookmark = await placeBookmark(engine, line, config, table, this.caughtUpAt);
        if (!table) return null;
        if (!stored) this.caughtUpAt -= seconds(engine.lanes.settings(line).windowSeconds);
        table.roster =
          (await engine.db.em.findOne(SourceRoster, { line }))?.patients.map(({ key }) => key) ?? [];
        const spans = await loadSpans(engine, line, table, BigInt(bookmark.position ?? 0));
        this.#reader = new Reader(engine, line, { table, spans, bookmark }, (readings) =>
          this.#heard(readings),
        );
      }
      if (this.#reader) this.#reader.purgedBefore = stored?.purgedBefore ?? 0;
      return this.#reader;
    });
  }

  /** A failure of the source is health, which terminals see. Any other is the job's. */
  async attempt(duty: Duty, work: () => Promise<void>): Promise<void> {
    const { line, engine } = this;
    try {
      await work();
      if (duty === 'vitals') this.#answeredAt = engine.clock.now();
      if (this.#problems.delete(duty)) engine.log.info({ line, duty }, 'The source works again');
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      const problem = error.message;
      if (problem !== this.#problems.get(duty))
        engine.log.warn({ line, duty, problem }, 'The source has a problem');
      this.#problems.set(duty, problem);
      // The table may come back with other columns.
      if (duty === 'vitals') await this.#oneAtATime(() => (this.#reader = null));
    }
  }

  isFailing(duty: Duty): boolean {
    return this.#problems.has(duty);
  }

  report(): Promise<void> {
    return this.#oneAtATime(async () => {
      const now = this.engine.clock.now();
      const problems = [...this.#problems].map(([duty, problem]) => `${duty}: ${problem}`);
      if (Math.abs(now - this.#futureRowAt) < FUTURE_ROW_MEMORY)
        problems.push("vitals: Rows are dated over 5 minutes ahead. Check timeZone and the source's clock.");
      const unread = this.#reader?.spans.all.filter(({ state }) => state === 'UNREAD') ?? [];
      this.#reportedAt = await reportInput(this.engine, this.line, 'source', {
        problems,
        down: this.#problems.has('vitals') && Math.abs(now - this.#answeredAt) > PATIENCE,
        caughtUpAt: unread.reduce((oldest, { at }) => Math.min(oldest, at), this.caughtUpAt || now),
      });
    });
  }

  #heard(readings: PatientReading[]): void {
    const now = this.engine.clock.now();
    if (readings.length > 0) this.heardAt = performance.now();
    for (const { patientKey, time } of readings) {
      if (time > now + CLOCK_TOLERANCE) this.#futureRowAt = now;
      if (this.knownKeys?.has(patientKey) !== false) continue;
      this.knownKeys.add(patientKey);
      this.hasStranger = true;
    }
  }
}
