import { linesOf, mirrorLicences, readLicences } from '../access/licence-table.ts';
import { seconds } from '../base/clock.ts';
import type { LicencesConfig } from '../config/auth.ts';
import type { Deps } from '../access/access.ts';
import { openReadOnly } from '../db/foreign/database.ts';
import { HOUSEKEEPING, type Job } from './job.ts';
import { distrustReloads } from './reloads.ts';

export function accessJobs(deps: Deps): Job[] {
  const { licences } = deps.config.auth;
  const listed = licences.flatMap((table) => linesOf(deps.config, table));
  const unlisted = Object.keys(deps.config.lines).filter((line) => !listed.includes(line));
  return [
    {
      name: 'licence failures',
      lease: HOUSEKEEPING,
      every: '0 * * * * *',
      run: () => deps.access.attempts.forgetOld(),
    },
    {
      name: 'lines without a licence table',
      lease: HOUSEKEEPING,
      every: () => seconds(30),
      // A table that has been taken out of the configuration vouches for nobody.
      run: () => mirrorLicences(deps, unlisted, new Map()),
    },
    ...licences.map((table) => licenceTableJob(deps, table)),
  ];
}

function licenceTableJob(deps: Deps, table: LicencesConfig): Job {
  const database = openReadOnly(table.url, { timeZone: table.timeZone, directory: deps.config.directory });
  const isBelieved = distrustReloads();
  let leftOut = 0;
  return {
    name: table.line === undefined ? 'licence table' : `${table.line} licence table`,
    lease: HOUSEKEEPING,
    every: () => seconds(table.refreshSeconds),
    async run() {
      const { valid, unusable } = await readLicences(database, deps.config, table, deps.clock.now());
      if (unusable.length > leftOut)
        deps.log.warn({ rows: unusable.length }, 'Licence rows are left out. wardbell check lists them');
      leftOut = unusable.length;
      if (isBelieved(valid.size)) await mirrorLicences(deps, linesOf(deps.config, table), valid);
    },
    close: () => database.close(),
  };
}
