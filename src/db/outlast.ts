import { setTimeout as sleep } from 'node:timers/promises';
import { seconds } from '../base/clock.ts';
import type { Log } from '../base/log.ts';
import { isDatabaseOutage } from './errors.ts';

/** Runs `work` until the database is there to let it finish. */
export async function outlastOutage<Result>(log: Log, work: () => Promise<Result>): Promise<Result> {
  for (let tries = 0; ; tries++) {
    try {
      return await work();
    } catch (err) {
      if (!isDatabaseOutage(err)) throw err;
      if (tries === 0) log.warn({ err }, 'Waiting for the database');
      await sleep(seconds(1));
    }
  }
}
