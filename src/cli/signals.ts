import { setTimeout as sleep } from 'node:timers/promises';
import { seconds } from '../base/clock.ts';

/** Whatever is unfinished by then has a lease that runs out, so leaving loses nothing. */
const STOP_WITHIN = seconds(8);

/** Starts a service, and on SIGINT or SIGTERM stops it and exits. */
export async function runUntilSignalled(start: () => Promise<{ stop(): Promise<void> }>): Promise<never> {
  const signalled = new Promise<null>((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve(null));
  });
  const service = await Promise.race([start(), signalled]);
  await signalled;
  await Promise.race([service?.stop(), sleep(STOP_WITHIN)]);
  process.exit(0);
}
