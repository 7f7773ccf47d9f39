// What a judge starts from: its predecessor's checkpoints, and the stays and alerts as the store has them.
import { hours } from '../../base/clock.ts';
import type { Database } from '../../db/database.ts';
import { Stay } from '../../db/entities/stay.ts';
import { unpack } from '../../db/packed.ts';
import { ReadingList, unpackReadings } from '../../db/reading-list.ts';
import type { Sql } from '../../db/tables.ts';
import type { LinePolicy } from '../alerts/policy.ts';
import { Chart, type Memory } from './chart.ts';

/** Enough for the longest hold at a monitor's pace, and for a shift of charted values. */
const PRIMING = { chunks: 15, span: hours(4) };

export async function readCheckpoints(sql: Sql, line: string): Promise<Map<string, Chart>> {
  const rows = await sql
    .selectFrom('checkpoint')
    .select(['patientKey', 'seq', 'body'])
    .where('line', '=', line)
    .execute();
  return new Map(
    rows.map(({ patientKey, seq, body }) => [patientKey, new Chart(patientKey, seq, unpack<Memory>(body))]),
  );
}

/** Charts the stays that are older than the log and have no checkpoint, as those of a migrated store are. */
export async function adoptStays(
  db: Database,
  line: string,
  charts: Map<string, Chart>,
  policy: LinePolicy,
): Promise<void> {
  const first = await db.sql
    .selectFrom('reading_batch')
    .select('at')
    .where('line', '=', line)
    .orderBy('seq')
    .limit(1)
    .executeTakeFirst();
  const older = await db.sql
    .selectFrom('stay')
    .select(['id', 'patientKey'])
    .where('line', '=', line)
    .where('endedAt', 'is', null)
    .where('startedAt', '<', first?.at ?? policy.now)
    .execute();
  const ids = older.filter(({ patientKey }) => !charts.has(patientKey)).map(({ id }) => id);
  for (const stay of ids.length > 0 ? await db.em.find(Stay, { id: ids }) : [])
    charts.set(stay.patientKey, await chartOf(db.sql, stay, policy));
}

async function chartOf(sql: Sql, stay: Stay, policy: LinePolicy): Promise<Chart> {
  const { id: stayId, line, patientKey, patient, doubt, mode, startedAt } = stay;
  const chart = new Chart(patientKey);
  chart.takeNews({ type: 'listed', stayId, patientKey, patient, doubt }, startedAt, policy);
  chart.takeNews({ type: 'mode', stayId, patientKey, mode }, startedAt, policy);

  const chunks = await sql
    .selectFrom('reading_chunk')
    .select('body')
    .where((eb) => eb.and({ line, patientKey }))
    .where('newest', '>=', policy.now - PRIMING.span)
    .orderBy('newest', 'desc')
    .limit(PRIMING.chunks)
    .execute();
  for (const reading of chunks.toReversed().flatMap(({ body }) => unpackReadings(body)))
    chart.takeReading(reading, reading.receivedAt, policy);
  return Object.assign(chart, { unfiled: new ReadingList(), late: [], changed: { seq: 1, at: startedAt } });
}
