// What the reading log holds, and how a batch is written to it.
import type { Conclusion, ListedPatient, PatientReading } from '../../base/vocabulary.ts';
import type { Listing, WatchEvent } from '../../clinical/index.ts';
import type { Transaction } from '../../db/database.ts';
import { ReadingLog } from '../../db/entities/log.ts';
import { pack, unpack } from '../../db/packed.ts';
import { prepared } from '../../db/prepared.ts';
import { type FlatReadings, ReadingList, type ReceivedReading, unflatten } from '../../db/reading-list.ts';
import type { Sql, Tables } from '../../db/tables.ts';
import type { Engine } from '../../engine/engine.ts';

export type { PatientReading, ReceivedReading };

export interface Answer {
  type: 'answered';
  pipelineId: string;
  conclusion: Conclusion;
  /** The time of the newest vital that the request told of. */
  through: number;
}

/** Whatever the judge must know besides readings. */
export type StayNews = { patientKey: string; stayId: string } & (
  | { type: 'listed'; patient: ListedPatient; doubt: Listing['doubt'] }
  | { type: 'alertsChanged' }
  | Answer
  | (Omit<Answer, 'type'> & { type: 'challenged' })
  | Exclude<WatchEvent, { type: 'listed' | 'answered' }>
);

/** Readings are oldest first. */
export interface BatchBody {
  readings?: PatientReading[];
  news?: StayNews[];
}

export interface Batch extends BatchBody {
  seq: number;
  at: number;
}

interface StoredBody extends Pick<BatchBody, 'news'> {
  readings?: FlatReadings;
  /** Of each reading's patient. */
  keys?: string[];
}

const packBatch = ({ readings, news }: BatchBody): Buffer =>
  pack({
    readings: readings && ReadingList.of(readings).flat,
    keys: readings?.map(({ patientKey }) => patientKey),
    news,
  } satisfies StoredBody);

export function unpackBatch(body: Uint8Array): Required<BatchBody> {
  const { readings, keys = [], news = [] } = unpack<StoredBody>(body);
  return {
    readings: readings
      ? unflatten(readings, (time, values, texts, _at, index) => ({
          patientKey: keys[index]!,
          time,
          values,
          texts,
        }))
      : [],
    news,
  };
}

/** Says which line's log has a new batch. */
export const LOG_CHANNEL = 'reading-log';

/** Gives each new line its log. */
export async function openLogs({ db, config }: Pick<Engine, 'db' | 'config'>): Promise<void> {
  const empty = { headSeq: 0, judgeId: null, judgedSeq: 0, judgedAt: 0, filedSeq: 0, unseenReadings: 0 };
  for (const line of Object.keys(config.lines)) {
    if (await db.em.count(ReadingLog, { line })) continue;
    await db.em.upsert(ReadingLog, { line, ...empty, reviewMs: null }, { onConflictAction: 'ignore' });
  }
}

type OfLine = { line: string };

const selectHead = prepared((sql, { line }: OfLine) =>
  sql.selectFrom('reading_log').select('headSeq').where('line', '=', line),
);

export async function readHead(sql: Sql, line: string): Promise<number> {
  return (await selectHead(sql, { line })).rows[0]!.headSeq;
}

const selectForUpdate = prepared((sql, { line }: OfLine, dialect) => {
  const query = sql.selectFrom('reading_log').select(['headSeq', 'filedSeq']).where('line', '=', line);
  return dialect === 'mysql' ? query.forUpdate() : query;
});

/** Holds the line's counter until the transaction ends. SQLite has one writer at a time, and no row locks. */
export async function lockLog(
  { sql }: Transaction,
  line: string,
): Promise<{ headSeq: number; filedSeq: number }> {
  return (await selectForUpdate(sql, { line })).rows[0]!;
}

const insertBatch = prepared((sql, { line, seq, at, oldest, newest, body }: Tables['reading_batch']) =>
  sql.insertInto('reading_batch').values({ line, seq, at, oldest, newest, body }),
);
const moveHead = prepared((sql, { line, seq }: OfLine & { seq: number }) =>
  sql.updateTable('reading_log').set({ headSeq: seq }).where('line', '=', line),
);

/** The caller holds the counter, and `seq` is the next. */
export async function writeBatch(
  { bus }: Pick<Engine, 'bus'>,
  tx: Transaction,
  line: string,
  { seq, at, ...body }: Batch,
): Promise<void> {
  const span = { oldest: body.readings?.[0]?.time ?? null, newest: body.readings?.at(-1)?.time ?? null };
  await insertBatch(tx.sql, { line, seq, at, ...span, body: packBatch(body) });
  await moveHead(tx.sql, { line, seq });
  tx.afterCommit(() => bus.publish(LOG_CHANNEL, line));
}

/** Tells the judge of a change, in the transaction that makes it. */
export async function appendNews(
  engine: Pick<Engine, 'bus' | 'clock'>,
  tx: Transaction,
  line: string,
  news: StayNews[],
): Promise<void> {
  if (news.length === 0) return;
  const { headSeq } = await lockLog(tx, line);
  await writeBatch(engine, tx, line, { seq: headSeq + 1, at: engine.clock.now(), news });
}

const selectBatches = prepared((sql, { line, after, through }: OfLine & { after: number; through: number }) =>
  sql
    .selectFrom('reading_batch')
    .select(['seq', 'at', 'body'])
    .where('line', '=', line)
    .where('seq', '>', after)
    .where('seq', '<=', through)
    .orderBy('seq'),
);

/** Those after `after`, up to `through`. Each is unpacked as it is reached, so that few are in memory at once. */
export async function* readBatches(
  sql: Sql,
  line: string,
  after: number,
  through: number,
): AsyncGenerator<Batch> {
  const PAGE = 200;
  for (let from = after; from < through; from += PAGE) {
    const { rows } = await selectBatches(sql, { line, after: from, through: Math.min(through, from + PAGE) });
    for (const { seq, at, body } of rows) yield { seq, at, ...unpackBatch(body) };
  }
}
