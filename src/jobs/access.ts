import type { Deps } from '../deps.ts';
import { HOUSEKEEPING, type Job } from './job.ts';

export function accessJobs(deps: Deps): Job[] {
  return [
    {
      name: 'licence-failures',
      lease: HOUSEKEEPING,
      every: '0 * * * * *',
      run: () => deps.access.attempts.forgetOld(),
    },
  ];
}
