import type { Access } from './access/access.ts';
import type { Clock } from './base/clock.ts';
import type { Log } from './base/log.ts';
import type { Metrics } from './base/metrics.ts';
import type { Config } from './config/load.ts';
import type { Database } from './db/database.ts';
import type { Bus } from './feed/bus.ts';
import type { Lanes } from './pipeline/lanes.ts';

/** What every domain function is handed. `app.ts` builds it. */
export interface Deps {
  config: Config;
  clock: Clock;
  log: Log;
  metrics: Metrics;
  db: Database;
  bus: Bus;
  lanes: Lanes;
  access: Access;
}

/** What exists before access does. */
export type BaseDeps = Omit<Deps, 'access'>;
