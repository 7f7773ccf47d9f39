// About once a minute a chart's readings go into chunks and its memory into a checkpoint, in one transaction.
// The log is then needed only from the oldest change that has not been filed.
import { batchesOf } from '../../base/batches.ts';
import { minutes, seconds } from '../../base/clock.ts';
import { pack } from '../../db/packed.ts';
import { ReadingList } from '../../db/reading-list.ts';
import type { Sql } from '../../db/tables.ts';
import type { LinePolicy } from '../alerts/policy.ts';
import { type ChunkRow, chunksOf } from '../log/chunks.ts';
import type { NewEntry } from '../trial/arms.ts';
import type { Chart } from './chart.ts';

const PERIOD = minutes(1);
/** Old rows that are read in bulk are filed sooner, to keep them out of memory. */
const MOST_UNFILED = 300;
const ROWS_PER_STATEMENT = 500;

/** Each chart has its own second of the minute, so that the writes are spread over it. */
export function isDueForFiling(
  { lot, changed, unfiled, late, lateAtLastRound }: Chart,
  now: number,
): boolean {
  if (!changed) return false;
  const offset = lot % PERIOD;
  return (
    Math.floor((now + offset) / PERIOD) !== Math.floor((changed.at + offset) / PERIOD) ||
    unfiled.length > MOST_UNFILED ||
    // Late readings are reviewed once they have stopped coming.
    (late.length > 0 && late.length === lateAtLastRound)
  );
}

/** Whether nothing more can come of it: no stay to watch or hand over, and no stray readings to show. */
export function isClosed(chart: Chart, { now, rules, settings }: LinePolicy): boolean {
  const { stay, strays } = chart.memory;
  const lingers = seconds(Math.max(rules.handOverSeconds, settings.windowSeconds));
  return (
    !chart.changed &&
    (!stay || now - (stay.endedAt ?? now) > lingers) &&
    now - (strays.newest.at(-1)?.receivedAt ?? 0) > Math.max(lingers, seconds(settings.lookbackSeconds))
  );
}

/** One transaction's filing, as of batch `seq`. */
export class Filing {
  readonly #line: string;
  readonly #seq: number;
  readonly #chunks: ChunkRow[] = [];
  readonly #entries: NewEntry[] = [];
  readonly #charts = new Set<Chart>();

  constructor(line: string, seq: number) {
    this.#line = line;
    this.#seq = seq;
  }

  /** Its memory may go on changing until `write`. */
  add(chart: Chart): void {
    const owner = { line: this.#line, patientKey: chart.patientKey, seq: this.#seq };
    for (const { row, ref } of chunksOf(owner, chart.unfiled)) {
      this.#chunks.push(row);
      chart.memory.unseen.push(ref);
    }
    Object.assign(chart, { unfiled: new ReadingList(), changed: null, filedSeq: this.#seq });
    this.#charts.add(chart);
  }

  /** An entry commits with the checkpoint that remembers it, so that a successor does not make it again. */
  addEntry(chart: Chart, entry: NewEntry): void {
    this.add(chart);
    this.#entries.push(entry);
  }

  get isEmpty(): boolean {
    return this.#charts.size === 0;
  }

  get charts(): Iterable<Chart> {
    return this.#charts;
  }

  async write(sql: Sql): Promise<void> {
    const [line, seq] = [this.#line, this.#seq];
    for (const rows of batchesOf(this.#chunks, ROWS_PER_STATEMENT))
      await sql.insertInto('reading_chunk').values(rows).execute();
    for (const rows of batchesOf(this.#entries, ROWS_PER_STATEMENT))
      await sql.insertInto('trial_entry').values(rows).execute();
    for (const charts of batchesOf([...this.#charts], ROWS_PER_STATEMENT)) {
      const rows = charts.map(({ patientKey, memory }) => ({ line, patientKey, seq, body: pack(memory) }));
      await sql.replaceInto('checkpoint').values(rows).execute();
    }
  }
}

/** Deletes the batches up to `filedSeq`, and the checkpoints of closed charts. */
export async function discardFiled(sql: Sql, line: string, filedSeq: number, closed: Chart[]): Promise<void> {
  await sql.deleteFrom('reading_batch').where('line', '=', line).where('seq', '<=', filedSeq).execute();
  for (const charts of batchesOf(closed, ROWS_PER_STATEMENT)) {
    const keys = charts.map(({ patientKey }) => patientKey);
    await sql.deleteFrom('checkpoint').where('line', '=', line).where('patientKey', 'in', keys).execute();
  }
}
