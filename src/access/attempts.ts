import { LRUCache } from 'lru-cache';
import { minutes } from '../base/clock.ts';
import { KEY_LENGTH } from '../db/columns.ts';
import type { BaseDeps } from '../deps.ts';

export const MOST_FAILURES = 10;
export const FAILURE_WINDOW_MS = minutes(1);

/** Failed licence attempts by network address, counted in the database for all instances together. */
export class FailedAttempts {
  readonly #deps: BaseDeps;
  /** This instance's own count. Past the limit, a flood of attempts causes no more writes. */
  readonly #here = new LRUCache<string, { since: number; count: number }>({ max: 10_000 });

  constructor(deps: BaseDeps) {
    this.#deps = deps;
  }

  /** Counts one, and tells whether it is one too many. */
  async fail(address: string): Promise<boolean> {
    const { db, clock, log } = this.#deps;
    const now = clock.now();
    let here = this.#here.get(address);
    if (!here || now - here.since >= FAILURE_WINDOW_MS)
      this.#here.set(address, (here = { since: now, count: 0 }));
    if (++here.count > MOST_FAILURES) return true;

    log.warn({ address }, 'A licence was refused');
    const tooMany = await this.exhausted(address);
    await db.sql
      .insertInto('licence_failure')
      .values({ address: address.slice(0, KEY_LENGTH), at: now })
      .execute();
    return tooMany;
  }

  async exhausted(address: string): Promise<boolean> {
    const { db, clock } = this.#deps;
    const { failures } = await db.sql
      .selectFrom('licence_failure')
      .select(({ fn }) => fn.countAll().as('failures'))
      .where('address', '=', address.slice(0, KEY_LENGTH))
      .where('at', '>', clock.now() - FAILURE_WINDOW_MS)
      .executeTakeFirstOrThrow();
    return Number(failures) >= MOST_FAILURES;
  }

  async forgetOld(): Promise<void> {
    const { db, clock } = this.#deps;
    await db.sql
      .deleteFrom('licence_failure')
      .where('at', '<=', clock.now() - FAILURE_WINDOW_MS)
      .execute();
  }
}
