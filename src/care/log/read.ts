// Stored readings, wherever they are: filed in a patient's chunks, or still in the log.
import { batchesOf } from '../../base/batches.ts';
import { unpackReadings } from '../../db/reading-list.ts';
import type { Sql } from '../../db/tables.ts';
import { type PatientReading, type ReceivedReading, unpackBatch } from './batch.ts';

export type StoredReading = PatientReading & ReceivedReading;
export type ChunkId = [seq: number, part: number];

const KEYS_PER_QUERY = 500;

/** From `from` through `to`, oldest first. Null keys are everyone's. The caller bounds the range. */
export async function readReadings(
  sql: Sql,
  line: string,
  patientKeys: string[] | null,
  from: number,
  to: number,
): Promise<StoredReading[]> {
  // The log first: a batch that is filed and deleted in between is then met twice, rather than never.
  const batches = await sql
    .selectFrom('reading_batch')
    .select(['seq', 'at', 'body'])
    .where('line', '=', line)
    .where('newest', '>=', from)
    .where('oldest', '<=', to)
    .orderBy('seq')
    .execute();

  const found: StoredReading[] = [];
  const filedThrough = new Map<string, number>();
  const inRange = ({ time }: { time: number }): boolean => time >= from && time <= to;
  for (const keys of patientKeys ? batchesOf(patientKeys, KEYS_PER_QUERY) : [null]) {
    const chunks = await sql
      .selectFrom('reading_chunk')
      .select(['patientKey', 'seq', 'body'])
      .where('line', '=', line)
      .$if(keys !== null, (query) => query.where('patientKey', 'in', keys ?? []))
      .where('newest', '>=', from)
      .where('oldest', '<=', to)
      .execute();
    for (const { patientKey, seq, body } of chunks) {
      filedThrough.set(patientKey, Math.max(seq, filedThrough.get(patientKey) ?? seq));
      for (const reading of unpackReadings(body))
        if (inRange(reading)) found.push({ patientKey, ...reading });
    }
  }

  const wanted = patientKeys && new Set(patientKeys);
  for (const { seq, at, body } of batches) {
    for (const reading of unpackBatch(body).readings) {
      const isFiled = seq <= (filedThrough.get(reading.patientKey) ?? 0);
      if ((wanted?.has(reading.patientKey) ?? true) && !isFiled && inRange(reading))
        found.push({ ...reading, receivedAt: at });
    }
  }
  return found.sort(inOrder);
}

/** For each of these patients who has a reading from `from` on, the time of their newest. It unpacks no chunk. */
export async function readNewestTimes(
  sql: Sql,
  line: string,
  patientKeys: string[],
  from: number,
): Promise<Map<string, number>> {
  const newest = new Map<string, number>();
  const note = (patientKey: string, time: number): unknown =>
    newest.set(patientKey, Math.max(time, newest.get(patientKey) ?? time));
  const wanted = new Set(patientKeys);
  const batches = await sql
    .selectFrom('reading_batch')
    .select('body')
    .where('line', '=', line)
    .where('newest', '>=', from)
    .execute();
  for (const { body } of batches) {
    for (const { patientKey, time } of unpackBatch(body).readings)
      if (time >= from && wanted.has(patientKey)) note(patientKey, time);
  }
  for (const keys of batchesOf(patientKeys, KEYS_PER_QUERY)) {
    const filed = await sql
      .selectFrom('reading_chunk')
      .select(({ fn }) => ['patientKey', fn.max<number>('newest').as('time')])
      .where('line', '=', line)
      .where('patientKey', 'in', keys)
      .where('newest', '>=', from)
      .groupBy('patientKey')
      .execute();
    for (const { patientKey, time } of filed) note(patientKey, Number(time));
  }
  return newest;
}

/** The readings of exactly these chunks, oldest first. Null if retention has deleted any of them. */
export async function readChunks(
  sql: Sql,
  line: string,
  patientKey: string,
  ids: ChunkId[],
): Promise<ReceivedReading[] | null> {
  const rows = await sql
    .selectFrom('reading_chunk')
    .select(['seq', 'part', 'body'])
    .where('line', '=', line)
    .where('patientKey', '=', patientKey)
    .where('seq', 'in', [...new Set(ids.map(([seq]) => seq))])
    .orderBy('seq')
    .orderBy('part')
    .execute();
  const wanted = new Set(ids.map(String));
  const chunks = rows.filter(({ seq, part }) => wanted.has(String([seq, part])));
  if (chunks.length < wanted.size) return null;
  return chunks.flatMap(({ body }) => unpackReadings(body)).sort(inOrder);
}

const inOrder = (one: ReceivedReading, other: ReceivedReading): number =>
  one.time - other.time || one.receivedAt - other.receivedAt;
