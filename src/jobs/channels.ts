import type { Deps } from '../access/access.ts';
import { seconds } from '../base/clock.ts';
import type { StaffConfig } from '../config/escalation.ts';
import { openReadOnly } from '../db/foreign/database.ts';
import { readConsumerHealth } from '../notices/status/device-feed.ts';
import { readLineStatus } from '../notices/status/line.ts';
import { followNotices, replanOpenAlerts, unfollowedNotices } from '../outputs/channels/follow.ts';
import { readChannelHealth } from '../outputs/channels/health.ts';
import { sendHeartbeat } from '../outputs/channels/heartbeat.ts';
import { followOutages, type Part } from '../outputs/channels/outages.ts';
import { channelLaneName } from '../outputs/channels/request.ts';
import { mirrorStaff, readStaff } from '../outputs/channels/staff.ts';
import { stepsToCome, takeDueSteps } from '../outputs/channels/steps/take.ts';
import { HOUSEKEEPING, type Job } from './job.ts';
import { distrustReloads } from './reloads.ts';

export function channelJobs(deps: Deps): Job[] {
  const { lines, staff, outages } = deps.config;
  const { heartbeatUrl, heartbeatSeconds } = outages;
  const timed = (name: string, every: number, run: Job['run']): Job => ({
    name,
    lease: HOUSEKEEPING,
    every: () => seconds(every),
    run,
  });
  return [
    staff && staffJob(deps, staff),
    ...Object.keys(lines).map((line) => lineJob(deps, line)),
    outages.to.length > 0 && timed('outages', 2, async () => followOutages(deps, await partsDown(deps))),
    heartbeatUrl !== undefined &&
      timed('heartbeat', heartbeatSeconds, () => sendHeartbeat(deps, heartbeatUrl)),
  ].filter((job) => typeof job === 'object');
}

export const channelsJobName = (line: string): string => `${line} channels`;

export const hasChannels = ({ webhooks, channels }: Deps['config']): boolean =>
  Object.keys({ ...webhooks, ...channels }).length > 0;

function lineJob(deps: Deps, line: string): Job {
  // With nobody to tell, the cursor still moves, so that a webhook added later is not sent the past.
  const interval = hasChannels(deps.config) ? 250 : 5000;
  let replanned = false;
  return {
    name: channelsJobName(line),
    lease: line,
    every: () => interval,
    work: (sql) => [unfollowedNotices(sql, line), stepsToCome(sql, line)],
    async run(stopping) {
      if (!replanned) await replanOpenAlerts(deps, line);
      replanned = true;
      await followNotices(deps, line, stopping);
      await takeDueSteps(deps, line);
    },
  };
}

function staffJob({ db, config }: Deps, table: StaffConfig): Job {
  const database = openReadOnly(table.url, { timeZone: table.timeZone, directory: config.directory });
  const isBelieved = distrustReloads();
  return {
    name: 'staff table',
    lease: HOUSEKEEPING,
    every: () => seconds(table.refreshSeconds),
    async run() {
      const staff = await readStaff(database, table, config.lines);
      if (isBelieved(staff.length)) await mirrorStaff(db, staff);
    },
    close: () => database.close(),
  };
}

async function partsDown(deps: Deps): Promise<Part[]> {
  const down: Part[] = [];
  for (const name of Object.keys(deps.config.lines)) {
    const { source, analyzer } = await readLineStatus(deps, name);
    if (source === 'DOWN') down.push({ part: 'SOURCE', name });
    if (analyzer === 'DOWN') down.push({ part: 'ANALYZER', name });
  }
  if ((await readConsumerHealth(deps)) === 'DOWN') down.push({ part: 'DEVICE_FEED', name: '' });
  for (const name of Object.keys(deps.config.channels)) {
    const { health } = await readChannelHealth(deps, channelLaneName(name));
    if (health === 'DOWN') down.push({ part: 'CHANNEL', name });
  }
  return down;
}
