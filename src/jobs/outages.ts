import type { Deps } from '../access/access.ts';
import { DEVICES } from '../care/devices/lane.ts';
import { healthRecorder } from '../reports/outages/record.ts';
import { everySeconds, type Job } from './job.ts';

export const outageJobs = (deps: Deps): Job[] =>
  [...Object.keys(deps.config.lines), ...(deps.config.devices ? [DEVICES] : [])].map((lane) => ({
    name: `${lane} health`,
    lease: lane,
    every: everySeconds(2),
    run: healthRecorder(deps, lane),
  }));
