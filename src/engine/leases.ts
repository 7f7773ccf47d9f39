import { sql as raw, type RawBuilder } from 'kysely';
import { seconds } from '../base/clock.ts';
import { JobLease } from '../db/entities/lane.ts';
import { prepared } from '../db/prepared.ts';
import type { Engine } from './engine.ts';

/** Renewed every second. Another instance takes over this long after its holder goes silent. */
export const LEASE_TERM = seconds(5);

/** One with well over a term left was given before the database's clock was put back. */
export const hasRunOut = (end: string, term: number, storeNow: RawBuilder<number>): RawBuilder<boolean> =>
  raw`(${raw.ref(end)} - ${storeNow} not between 0 and ${2 * term})`;

/** The groups of jobs that this instance runs. No instance's wall clock has a say, so none can hold one up. */
export class Leases {
  readonly #deps: Pick<Engine, 'db'>;
  readonly #ownerId: string;
  readonly #names: string[];
  readonly #take = prepared((sql) => {
    const [{ now }, ownerId] = [this.#deps.db, this.#ownerId];
    return sql
      .updateTable('job_lease')
      .set({ ownerId, expiresAt: raw`${now} + ${LEASE_TERM}` })
      .where('name', 'in', this.#names)
      .where((eb) => eb.or([eb('ownerId', '=', ownerId), hasRunOut('expiresAt', LEASE_TERM, now)]));
  });
  #registered = false;
  #held = new Set<string>();
  #until = 0;

  constructor(deps: Pick<Engine, 'db'>, ownerId: string, names: string[]) {
    this.#deps = deps;
    this.#ownerId = ownerId;
    this.#names = names;
  }

  holds(name: string): boolean {
    return this.#held.has(name) && performance.now() < this.#until;
  }

  /** Keeps our own, and takes any that has run out. Returns those that it did not hold before. */
  async renew(): Promise<string[]> {
    const { db } = this.#deps;
    const [ownerId, names] = [this.#ownerId, this.#names];
    if (!this.#registered) {
      const free = names.map((name) => ({ name, ownerId, expiresAt: 0 }));
      await db.em.upsertMany(JobLease, free, { onConflictAction: 'ignore' });
      this.#registered = true;
    }
    const askedAt = performance.now();
    const before = askedAt < this.#until ? this.#held : new Set();
    const hasAll = (await this.#take(db.sql, {})).numAffectedRows === BigInt(names.length);
    const held = hasAll ? names : (await db.em.find(JobLease, { ownerId })).map(({ name }) => name);
    this.#held = new Set(held);
    this.#until = askedAt + LEASE_TERM;
    return held.filter((name) => !before.has(name));
  }

  async release(): Promise<void> {
    this.#held.clear();
    await this.#deps.db.em.nativeUpdate(JobLease, { ownerId: this.#ownerId }, { expiresAt: 0 });
  }
}
