import type { Engine } from '../engine/engine.ts';
import { prepared } from '../db/prepared.ts';
import type { Job } from './job.ts';

/** Returns a function that tells which of these jobs have work. It takes one query, however many they are. */
export function agendaOf({ db, clock }: Pick<Engine, 'db' | 'clock'>, jobs: Job[]): () => Promise<Set<Job>> {
  const ask = prepared((sql, { now }: { now: number }) =>
    sql.selectNoFrom((eb) =>
      jobs.map(({ work }, index) =>
        eb.or(work!(sql, now).map((rows) => eb.exists(rows.select(eb.lit(1).as('one'))))).as(`job${index}`),
      ),
    ),
  );
  return async () => {
    const [answers] = (await ask(db.sql, { now: clock.now() })).rows;
    return new Set(jobs.filter((_job, index) => answers?.[`job${index}`]));
  };
}
