// Filed readings for reports: a chunk's summary where that is enough, and its readings where it is not.
import { sql as raw } from 'kysely';
import { batchesOf } from '../../base/batches.ts';
import { minutes } from '../../base/clock.ts';
import type { ReceivedReading } from '../../care/log/batch.ts';
import type { Database } from '../../db/database.ts';
import type { ChunkSummary } from '../../db/entities/log.ts';
import { unpackReadings } from '../../db/reading-list.ts';
import type { Span } from '../spans.ts';

const CHUNKS_PER_PIECE = 300;
/** Unpacking a chunk takes ten times as long as reading its summary. */
const BODIES_PER_PIECE = 30;
/** A summary stands for a chunk only if that is a monitor's: many readings, close together. */
const DENSE = { readings: 5, withinMs: minutes(2) };

export interface ChunkId {
  seq: number;
  part: number;
}

export interface Chunk extends ChunkId {
  patientKey: string;
  oldest: number;
  newest: number;
  receivedAt: number;
  count: number;
  summary: ChunkSummary;
  /** Null if the chunk is dense and lies wholly within the part of the range that may be summarised. */
  readings: ReceivedReading[] | null;
}

/** Those with readings in `range`, a piece at a time. Each patient's come in order of their newest reading. */
export async function* readChunkPieces(
  { sql, spareTime }: Database,
  line: string,
  patientKeys: string[],
  range: Span,
  summarised: Span = range,
): AsyncGenerator<Chunk[]> {
  const isSummarised = raw`count >= ${DENSE.readings} and newest - oldest <= ${DENSE.withinMs}
    and oldest >= ${summarised.from} and newest < ${summarised.to}`;
  const chunksEach = (range.to - range.from) / minutes(1) + 1;

  for (const keys of batchesOf(patientKeys, Math.max(1, Math.floor(CHUNKS_PER_PIECE / chunksEach)))) {
    const chunks = sql
      .selectFrom('reading_chunk')
      .select(['patientKey', 'seq', 'part', 'oldest', 'newest', 'receivedAt', 'count', 'summary'])
      .select(raw<Uint8Array | null>`case when ${isSummarised} then null else body end`.as('body'))
      .where('line', '=', line)
      .where('patientKey', 'in', keys)
      .where('oldest', '<', range.to)
      .orderBy('newest');

    for (let from = range.from; from < Infinity;) {
      yield await spareTime.run(async () => {
        const rows = await chunks.where('newest', '>=', from).limit(CHUNKS_PER_PIECE).execute();
        const last = rows[CHUNKS_PER_PIECE - 1]?.newest ?? Infinity;
        const ties = last === Infinity ? [] : await chunks.where('newest', '=', last).execute();
        from = last + 1;
        return [...rows.filter(({ newest }) => newest < last), ...ties].map(
          ({ summary, body, ...chunk }) => ({
            ...chunk,
            summary: JSON.parse(summary) as ChunkSummary,
            readings: body && unpackReadings(body),
          }),
        );
      });
    }
  }
}

/** The readings of one patient's chunks, a chunk at a time. One that retention has taken meanwhile is left out. */
export async function* readChunkBodies(
  { sql, spareTime }: Database,
  line: string,
  patientKey: string,
  ids: ChunkId[],
): AsyncGenerator<ChunkId & { readings: ReceivedReading[] }> {
  for (const some of batchesOf(ids, BODIES_PER_PIECE)) {
    yield* await spareTime.run(async () => {
      const rows = await sql
        .selectFrom('reading_chunk')
        .select(['seq', 'part', 'body'])
        .where((eb) => eb.or(some.map(({ seq, part }) => eb.and({ line, patientKey, seq, part }))))
        .execute();
      return rows.map(({ body, ...id }) => ({ ...id, readings: unpackReadings(body) }));
    });
  }
}
