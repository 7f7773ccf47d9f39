import type { Deps } from '../deps.ts';
import { purgeExpired } from '../history/retention/purge.ts';
import { rollUp } from '../history/stats/roll-up.ts';
import { HOUSEKEEPING, type Job } from './job.ts';

export const historyJobs = (deps: Deps): Job[] => [
  {
    name: 'roll-up',
    lease: HOUSEKEEPING,
    every: '10 */5 * * * *',
    async run(stopping) {
      for (const line of Object.keys(deps.config.lines)) await rollUp(deps, line, stopping);
    },
  },
  {
    name: 'purge',
    lease: HOUSEKEEPING,
    // Further apart than a source query can last: see purgeReadings.
    every: '40 */15 * * * *',
    run: (stopping) => purgeExpired(deps, stopping),
  },
];
