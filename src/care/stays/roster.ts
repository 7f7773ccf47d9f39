// The stays in care in one place. Every board asks every few seconds, so those of one ward share an answer.
import { LRUCache } from 'lru-cache';
import type { Scope } from '../../access/scope.ts';
import type { Database } from '../../db/database.ts';
import type { Stay } from '../../db/entities/stay.ts';
import type { Sql } from '../../db/tables.ts';
import { readHead } from '../log/batch.ts';

const MOST_KEPT_STAYS = 20_000;

const COLUMNS = [
  'id',
  'line',
  'patientKey',
  'patient',
  'doubt',
  'startedAt',
  'mode',
  'limits',
  'breathingPausedUntil',
] as const;
export type StayInCare = Pick<Stay, (typeof COLUMNS)[number]>;

interface RosterQuery extends Omit<Scope, 'lines'> {
  line: string;
  /** Stays that count wherever they are. */
  listedTwice: string[];
  after: string;
  limit: number;
}

const rosters = new WeakMap<Database, LRUCache<string, { headSeq: number; stays: StayInCare[] }>>();

/** In the order of their ids. Whatever changes a stay appends to the reading log, so an answer holds until its head moves. */
export async function readRoster(db: Database, query: RosterQuery): Promise<readonly StayInCare[]> {
  const kept = rosters.getOrInsertComputed(
    db,
    () => new LRUCache({ maxSize: MOST_KEPT_STAYS, sizeCalculation: ({ stays }) => stays.length + 1 }),
  );
  const headSeq = await readHead(db.sql, query.line);
  const key = JSON.stringify(query);
  const known = kept.get(key);
  if (known?.headSeq === headSeq) return known.stays;
  const stays = await readStays(db.sql, query);
  kept.set(key, { headSeq, stays });
  return stays;
}

async function readStays(
  sql: Sql,
  { line, wards, roomId, listedTwice, after, limit }: RosterQuery,
): Promise<StayInCare[]> {
  const rows = await sql
    .selectFrom('stay')
    .select(COLUMNS)
    .where('line', '=', line)
    .where('endedAt', 'is', null)
    .where((eb) =>
      eb.or([
        eb.and([
          ...(wards ? [eb('wardCode', 'in', [...wards, ''])] : []),
          ...(roomId === null ? [] : [eb('roomId', '=', roomId)]),
        ]),
        ...(listedTwice.length > 0 ? [eb('id', 'in', listedTwice)] : []),
      ]),
    )
    .$if(after !== '', (query) => query.where('id', '>', after))
    .orderBy('id')
    .limit(limit + listedTwice.length)
    .execute();
  return rows.map((row) => ({
    ...row,
    patient: JSON.parse(row.patient) as Stay['patient'],
    mode: JSON.parse(row.mode ?? 'null') as Stay['mode'],
    limits: JSON.parse(row.limits ?? 'null') as Stay['limits'],
  }));
}
