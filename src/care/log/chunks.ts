// Readings leave the log for chunks, each about a minute of one patient, which is how they are read.
import { seconds } from '../../base/clock.ts';
import { inUsualUnit, isPossible } from '../../clinical/index.ts';
import type { ChunkSummary } from '../../db/entities/log.ts';
import { packReadings } from '../../db/reading-list.ts';
import type { Tables } from '../../db/tables.ts';
import type { ReceivedReading } from './batch.ts';

const LONGEST_SPAN = seconds(90);

export type ChunkRow = Tables['reading_chunk'];
export type ChunkRef = Pick<ChunkRow, 'seq' | 'part' | 'oldest' | 'newest' | 'count'> & {
  /** When its first reading arrived. */
  receivedAt: number;
};

/** Cuts items that are in order of time into stretches of at most `span`. */
export function cutBySpan<Item>(items: Item[], span: number, timeOf: (item: Item) => number): Item[][] {
  const stretches: Item[][] = [];
  let until = -Infinity;
  for (const item of items) {
    if (timeOf(item) > until) {
      until = timeOf(item) + span;
      stretches.push([]);
    }
    stretches.at(-1)?.push(item);
  }
  return stretches;
}

export function chunksOf(
  owner: Pick<ChunkRow, 'line' | 'patientKey' | 'seq'>,
  readings: Iterable<ReceivedReading>,
): { row: ChunkRow; ref: ChunkRef }[] {
  const sorted = [...readings].sort((one, other) => one.time - other.time);
  return cutBySpan(sorted, LONGEST_SPAN, ({ time }) => time).map((own, part) => {
    const extent = { part, oldest: own[0]?.time ?? 0, newest: own.at(-1)?.time ?? 0, count: own.length };
    return {
      row: {
        ...owner,
        ...extent,
        receivedAt: lastArrival(own),
        summary: JSON.stringify(summaryOf(own)),
        body: packReadings(own),
      },
      ref: { seq: owner.seq, ...extent, receivedAt: own[0]?.receivedAt ?? 0 },
    };
  });
}

const lastArrival = (readings: ReceivedReading[]): number =>
  readings.reduce((last, { receivedAt }) => Math.max(last, receivedAt), 0);

function summaryOf(readings: ReceivedReading[]): ChunkSummary {
  const summary = new Map<string, ChunkSummary[string]>();
  for (const { values } of readings) {
    for (const code in values) {
      const value = inUsualUnit(code, values[code] as number);
      if (!isPossible(code, value)) continue;
      const cell = summary.get(code);
      if (!cell) summary.set(code, [value, value, value, 1]);
      else {
        cell[0] = Math.min(cell[0], value);
        cell[1] = Math.max(cell[1], value);
        cell[2] += value;
        cell[3] += 1;
      }
    }
  }
  for (const cell of summary.values()) cell[2] = Number(cell[2].toPrecision(7));
  return Object.fromEntries(summary);
}
