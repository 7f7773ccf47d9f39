// The one way in for readings, from every kind of input.
import { batchesOf } from '../../base/batches.ts';
import { Repeater } from '../../base/repeater.ts';
import type { Database, Transaction } from '../../db/database.ts';
import type { Sql } from '../../db/tables.ts';
import type { Engine } from '../../engine/engine.ts';
import { lockLog, type PatientReading, readBatches, writeBatch } from './batch.ts';
import { HeldReadings } from './held.ts';

export type { PatientReading };

/** A search for one patient's readings unpacks whole batches, so they stay small. */
const READINGS_PER_BATCH = 2500;

type Needs = Pick<Engine, 'db' | 'bus' | 'clock' | 'metrics'>;

export interface Appended {
  stored: number;
  fresh: PatientReading[];
}

interface Request extends PromiseWithResolvers<Appended> {
  readings: PatientReading[];
  alongside?: (tx: Transaction) => Promise<void>;
}

const appenders = new WeakMap<Database, Map<string, Appender>>();

/** Resolves once they are committed, together with whatever `alongside` writes. What is already held is dropped. */
export function appendReadings(
  engine: Needs,
  line: string,
  readings: PatientReading[],
  alongside?: (tx: Transaction) => Promise<void>,
): Promise<Appended> {
  return appenders
    .getOrInsertComputed(engine.db, () => new Map())
    .getOrInsertComputed(line, () => new Appender(engine, line))
    .append(readings, alongside);
}

/** Requests that come during one commit share the next. */
class Appender {
  readonly #engine: Needs;
  readonly #line: string;
  readonly #held: HeldReadings;
  readonly #commits = new Repeater(() => this.#commit(this.#waiting.splice(0)));
  readonly #waiting: Request[] = [];
  /** The batch that `#held` and `#mergedKeys` are true of. Null while a commit is in doubt. */
  #knownSeq: number | null = null;
  #mergedKeys = new Map<string, string>();

  constructor(engine: Needs, line: string) {
    this.#engine = engine;
    this.#line = line;
    this.#held = new HeldReadings(line);
  }

  append(readings: PatientReading[], alongside: Request['alongside']): Promise<Appended> {
    const request = { ...Promise.withResolvers<Appended>(), readings, alongside };
    this.#waiting.push(request);
    void this.#commits.run();
    return request.promise;
  }

  async #commit(requests: Request[]): Promise<void> {
    try {
      const fresh = await this.#engine.db.transaction((tx) => this.#write(tx, requests));
      this.#engine.metrics.readings.inc({ line: this.#line }, fresh.size);
      for (const { readings, resolve } of requests) {
        const own = readings.filter((reading) => fresh.delete(reading));
        resolve({ stored: own.length, fresh: own });
      }
    } catch (error) {
      for (const { reject } of requests) reject(error);
    }
  }

  async #write(tx: Transaction, requests: Request[]): Promise<Set<PatientReading>> {
    const log = await lockLog(tx, this.#line);
    await this.#catchUp(tx.sql, log);
    for (const request of requests)
      request.readings = request.readings.map((reading) => this.#underPresentKey(reading));
    const given = requests.flatMap(({ readings }) => readings).sort((one, other) => one.time - other.time);
    const fresh = await this.#held.takeFresh(tx.sql, given);

    let seq = log.headSeq;
    const at = this.#engine.clock.now();
    for (const readings of batchesOf(fresh, READINGS_PER_BATCH))
      await writeBatch(this.#engine, tx, this.#line, { seq: ++seq, at, readings });
    for (const { alongside } of requests) await alongside?.(tx);
    tx.afterCommit(() => (this.#knownSeq = seq));
    return new Set(fresh);
  }

  /** Learns what others have appended since this instance last did. */
  async #catchUp(sql: Sql, { headSeq, filedSeq }: { headSeq: number; filedSeq: number }): Promise<void> {
    const knownSeq = this.#knownSeq;
    this.#knownSeq = null;
    let censusChanged = knownSeq === null || knownSeq < filedSeq || knownSeq > headSeq;
    if (censusChanged) this.#held.forget();
    else {
      for await (const { readings = [], news = [] } of readBatches(sql, this.#line, knownSeq ?? 0, headSeq)) {
        for (const reading of readings) this.#held.note(reading);
        censusChanged ||= news.some(({ type }) => type === 'listed' || type === 'ended');
      }
    }
    if (censusChanged) this.#mergedKeys = await readMergedKeys(sql, this.#line);
  }

  #underPresentKey(reading: PatientReading): PatientReading {
    const patientKey = this.#mergedKeys.get(reading.patientKey);
    return patientKey === undefined ? reading : { ...reading, patientKey };
  }
}

/** A monitor may go on sending a key that the hospital has merged into another. */
async function readMergedKeys(sql: Sql, line: string): Promise<Map<string, string>> {
  const rows = await sql
    .selectFrom('stay')
    .select(['patientKey', 'mergedInto'])
    .where('line', '=', line)
    .where('mergedInto', 'is not', null)
    .execute();
  return new Map(rows.map(({ patientKey, mergedInto }) => [patientKey, mergedInto ?? patientKey]));
}
