// A dead Wardbell can tell nobody, so the hospital's monitoring listens for these calls to stop.
import { request } from 'undici';
import { minutes, seconds } from '../../base/clock.ts';
import type { Engine } from '../../engine/engine.ts';
import { readLane } from '../../engine/health.ts';
import { channelLaneName } from './request.ts';

const STUCK = minutes(2);

/** It is held back while the store is down, or news of an outage cannot get out. It throws if it was not sent. */
export async function sendHeartbeat(deps: Engine, url: string): Promise<void> {
  const { channels, outages } = deps.config;
  await deps.db.sql.selectFrom('lane').select('name').limit(1).execute();
  for (const name of outages.to.length > 0 ? outages.to : Object.keys(channels)) {
    if ((await readLane(deps, channelLaneName(name))).longestWait > STUCK)
      throw new Error(`The heartbeat is held back, since messages for ${name} are not getting out`);
  }
  await callHeartbeat(url);
}

/** No error quotes the address, which often holds a key. */
export async function callHeartbeat(url: string): Promise<void> {
  const { statusCode, body } = await request(url, { signal: AbortSignal.timeout(seconds(10)) }).catch(
    ({ code, name }: NodeJS.ErrnoException) =>
      Promise.reject(new Error(`The heartbeat failed: ${code ?? name}`)),
  );
  await body.dump();
  if (statusCode >= 300) throw new Error(`The heartbeat was answered with HTTP ${statusCode}`);
}
