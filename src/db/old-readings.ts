// Version 0.1 kept a row for each reading, and may hold a hundred million. They move into chunks newest first: those
// that the judge starts from before anything is served, and the rest behind it. Each step commits how far it came.
import type { Insertable, Kysely } from 'kysely';
import { batchesOf } from '../base/batches.ts';
import { minutes } from '../base/clock.ts';
import type { VitalValues } from '../base/vocabulary.ts';
import type { Database } from './database.ts';
import type { ChunkSummary } from './entities/log.ts';
import { isForbidden, isMissingTable } from './errors.ts';
import { packReadings } from './reading-list.ts';
import type { Sql, Tables } from './tables.ts';

/** A ward that charts by hand has so few that they all move at once. */
const LIVE = { ms: minutes(30), leastRows: 100_000 };
/** Two minutes of the usual load, which fills its chunks. */
const ROWS_PER_STEP = 24_000;
const ROWS_PER_PIECE = 500;
const READINGS_PER_CHUNK = 60;
const CHUNKS_PER_PIECE = 20;
/** Their chunks come before the log's first batch, and in their own order. */
const FIRST_SEQ = -(2 ** 48);

interface OldReading {
  id: number;
  line: string;
  patientKey: string;
  /** The later of the two is the source's own: one was redated from the future, or read in an hour that repeats. */
  time: number;
  sourceTime: number;
  receivedAt: number;
  values: string;
  rejected: string | null;
}

interface Progress {
  /** Every row from this id on is in a chunk. It is 0 once they all are. */
  belowId: number;
  liveMoved: 0 | 1;
}

type ChunkRow = Insertable<Tables['reading_chunk']>;

const timeOf = ({ time, sourceTime }: OldReading): number => Math.max(time, sourceTime);

const old = (sql: Sql): Kysely<{ reading: OldReading; reading_move: Progress }> => sql as never;

/** The migration's lock is held, and nothing is served. */
export async function moveLiveReadings(db: Database): Promise<void> {
  const progress = await progressOf(db);
  if (progress?.belowId && !progress.liveMoved) {
    const [newest] = await rowsBelow(db, Number.MAX_SAFE_INTEGER);
    const isLive = ({ id, receivedAt }: OldReading): boolean =>
      !newest || receivedAt >= newest.receivedAt - LIVE.ms || id >= newest.id - LIVE.leastRows;
    for (let oldest = await moveStep(db); oldest && isLive(oldest);) oldest = await moveStep(db);
    await old(db.sql).updateTable('reading_move').set({ liveMoved: 1 }).execute();
  }
  await dropIfMoved(db);
}

/** Says whether none is left. */
export async function moveOlderReadings(db: Database, stopping: AbortSignal): Promise<boolean> {
  while (!stopping.aborted) {
    const oldest = await moveStep(db);
    if (!oldest) return dropIfMoved(db);
    // SQLite would take minutes to drop a full table, and nothing else could run meanwhile.
    while (db.dialect === 'sqlite' && !stopping.aborted && (await deleteSome(db, oldest.id)));
  }
  return false;
}

async function progressOf({ sql }: Database): Promise<Progress | undefined> {
  try {
    return await old(sql).selectFrom('reading_move').selectAll().executeTakeFirst();
  } catch (error) {
    if (!isMissingTable(error)) throw error;
  }
}

const rowsBelow = ({ sql, spareTime }: Database, id: number): Promise<OldReading[]> =>
  spareTime.run(() =>
    old(sql)
      .selectFrom('reading')
      .select(['id', 'line', 'patientKey', 'time', 'sourceTime', 'receivedAt', 'values', 'rejected'])
      .where('id', '<', id)
      .orderBy('id', 'desc')
      .limit(ROWS_PER_PIECE)
      .execute(),
  );

/** Gives the oldest row that it moved, if there was one. */
async function moveStep(db: Database): Promise<OldReading | undefined> {
  const { belowId = 0 } = (await progressOf(db)) ?? {};
  if (belowId === 0) return;
  const byPatient = new Map<string, OldReading[]>();
  let oldest: OldReading | undefined;
  for (let taken = 0; taken < ROWS_PER_STEP; taken += ROWS_PER_PIECE) {
    const rows = await rowsBelow(db, oldest?.id ?? belowId);
    for (const row of rows)
      byPatient.getOrInsertComputed(`${row.line}\n${row.patientKey}`, () => []).push(row);
    oldest = rows.at(-1) ?? oldest;
    if (rows.length < ROWS_PER_PIECE) break;
  }

  const groups = [...byPatient.values()].flatMap((rows) => [
    ...batchesOf(
      rows.sort((one, other) => timeOf(one) - timeOf(other) || one.id - other.id),
      READINGS_PER_CHUNK,
    ),
  ]);
  const chunks: ChunkRow[] = [];
  for (const some of batchesOf(groups, CHUNKS_PER_PIECE))
    chunks.push(...(await db.spareTime.run(() => some.map(chunkOf))));

  await db.spareTime.run(() =>
    db.transaction(async ({ sql }) => {
      const progress = old(sql)
        .updateTable('reading_move')
        .set({ belowId: oldest?.id ?? 0 });
      // An instance that had just lost its lease may have made this step.
      const { numUpdatedRows } = await progress.where('belowId', '=', belowId).executeTakeFirstOrThrow();
      if (!numUpdatedRows) return;
      for (const some of batchesOf(chunks, ROWS_PER_PIECE))
        await sql.insertInto('reading_chunk').values(some).execute();
    }),
  );
  return oldest;
}

function chunkOf(rows: OldReading[]): ChunkRow {
  const summary = new Map<string, ChunkSummary[string]>();
  const readings = rows.map((row) => {
    const { receivedAt, values, rejected } = row;
    const possible = JSON.parse(values) as VitalValues;
    for (const [code, value] of Object.entries(possible)) {
      const [min, max, sum, count] = summary.get(code) ?? [value, value, 0, 0];
      summary.set(code, [Math.min(min, value), Math.max(max, value), sum + value, count + 1]);
    }
    return {
      time: timeOf(row),
      values: rejected ? { ...possible, ...(JSON.parse(rejected) as VitalValues) } : possible,
      receivedAt,
    };
  });
  const { id, line, patientKey } = rows[0]!;
  return {
    line,
    patientKey,
    seq: FIRST_SEQ + id,
    part: 0,
    oldest: timeOf(rows[0]!),
    newest: timeOf(rows.at(-1)!),
    receivedAt: Math.max(...rows.map(({ receivedAt }) => receivedAt)),
    count: rows.length,
    summary: JSON.stringify(Object.fromEntries(summary)),
    body: packReadings(readings),
  };
}

/** Says whether there were any. */
async function deleteSome({ sql, spareTime }: Database, fromId: number): Promise<boolean> {
  const moved = old(sql).selectFrom('reading').select('id').where('id', '>=', fromId).limit(ROWS_PER_PIECE);
  const { numDeletedRows } = await spareTime.run(() =>
    old(sql).deleteFrom('reading').where('id', 'in', moved).executeTakeFirstOrThrow(),
  );
  return numDeletedRows > 0;
}

/** A user who may not drop tables leaves them to the next `wardbell migrate`. */
async function dropIfMoved(db: Database): Promise<boolean> {
  const progress = await progressOf(db);
  if (progress?.belowId !== 0) return !progress;
  try {
    for (const table of ['reading', 'reading_move'])
      await db.sql.schema.dropTable(table).ifExists().execute();
  } catch (error) {
    if (!isForbidden(error)) throw error;
  }
  return true;
}
