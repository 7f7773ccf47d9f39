import type { AliasedExpression, Expression } from 'kysely';
import { seconds } from '../base/clock.ts';
import type { Sql } from '../db/tables.ts';

/** Timed work. One instance runs it at a time, but it must be safe if two overlap for a moment. */
export interface Job {
  name: string;
  /** Jobs that share a lease run on the same instance: a lane's name, or HOUSEKEEPING. */
  lease: string;
  /** A cron expression with seconds, or the milliseconds between starts, read anew for each run. Null if it runs only when woken. */
  every: string | (() => number) | null;
  /** For a job that mostly has nothing to do: it keeps to its times only while one of these queries has a row. */
  work?: (
    sql: Sql,
    now: number,
  ) => { select(column: AliasedExpression<unknown, 'one'>): Expression<unknown> }[];
  /** `stopping` aborts at shutdown: long work should then return between batches. */
  run(stopping: AbortSignal): Promise<void>;
  close?(): Promise<void>;
}

export const HOUSEKEEPING = ':housekeeping';
/** For frequent work: working out a cron expression's next time costs more than most of these runs do. */
export const everySeconds = (count: number) => (): number => seconds(count);
export const EVERY_SECOND = everySeconds(1);
