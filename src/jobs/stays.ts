import type { Deps } from '../access/access.ts';
import { checkCoverage, checkQuotas } from '../care/alerts/places.ts';
import { followShadow } from '../care/alerts/shadow.ts';
import { alertsToWake, wakeAlerts } from '../care/alerts/store.ts';
import { Judge } from '../care/judge/judge.ts';
import { takeHandOvers } from '../care/stays/hand-over.ts';
import { endExpiredModes, expiredModes } from '../care/stays/orders.ts';
import { EVERY_SECOND, everySeconds, type Job } from './job.ts';

export const judgeJobName = (line: string): string => `${line} judge`;

export function stayJobs(deps: Deps, line: string): Job[] {
  const judge = new Judge(deps, line);
  const job = (name: string, every: Job['every'], run: Job['run'], work?: Job['work']): Job => ({
    name: `${line} ${name}`,
    lease: line,
    every,
    run,
    work,
  });
  return [
    job('shadow', EVERY_SECOND, () => followShadow(deps, line)),
    job('hand-overs', EVERY_SECOND, () => takeHandOvers(deps, line)),
    job(
      'modes',
      EVERY_SECOND,
      () => endExpiredModes(deps, line),
      (sql, now) => [expiredModes(sql, line, now)],
    ),
    // Each append wakes it. Should that news be lost, the round reads the log too.
    { name: judgeJobName(line), lease: line, every: null, run: () => judge.follow() },
    job('round', EVERY_SECOND, () => judge.makeRound()),
    job(
      'device alerts',
      EVERY_SECOND,
      () => wakeAlerts(deps, line),
      (sql, now) => [alertsToWake(sql, line, now)],
    ),
    job('coverage', everySeconds(5), () => checkCoverage(deps, line)),
    job('quota', EVERY_SECOND, () => checkQuotas(deps, line)),
  ];
}
