// A line's health, from the database alone, so that instances agree and a missing process shows.
import { seconds } from '../../base/clock.ts';
import type { Health } from '../../base/vocabulary.ts';
import type { Shadow } from '../../db/entities/lane.ts';
import type { Deps } from '../../access/access.ts';
import { laneHealth } from '../../engine/health.ts';
import { readSourceHealth } from './source.ts';
import type { Caller } from '../../access/caller.ts';
import { authorize, onlyLine } from '../../access/scope.ts';
import { readConsumerHealth } from './device-feed.ts';

export interface LineStatus extends Shadow {
  productLine: string;
  source: Health;
  analyzer: Health;
  deviceFeed: Health | null;
  lagSeconds: number;
  reviewSeconds: number | null;
  unseenReadings: number;
  headSeq: number;
  at: number;
}

export async function readLineStatus(deps: Deps, line: string): Promise<LineStatus> {
  const [lane, source, deviceFeed] = await Promise.all([
    laneHealth(deps, line, seconds(deps.lanes.settings(line).fallbackSeconds)),
    readSourceHealth(deps, line),
    readConsumerHealth(deps),
  ]);
  const { reviewMs, unseenReadings } = source;
  return {
    productLine: line,
    source: source.health,
    analyzer: lane.health,
    deviceFeed,
    lagSeconds: source.lagSeconds,
    reviewSeconds: reviewMs === null ? null : Math.round(reviewMs / 1000),
    unseenReadings,
    headSeq: lane.state.headSeq,
    at: deps.clock.now(),
    ...lane.state.shadow,
  };
}

export function showLineStatus(deps: Deps, caller: Caller, productLine?: string | null): Promise<LineStatus> {
  return readLineStatus(deps, onlyLine(authorize(deps, caller, 'see line status', { productLine })));
}
