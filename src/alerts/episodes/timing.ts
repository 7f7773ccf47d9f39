// A reading's own time against the time at which it came. A source's clock may be behind ours, or ahead.
import { median } from '../../analyzers/rules/score.ts';
import { seconds } from '../../base/clock.ts';
import type { Policy } from './policy.ts';
import type { Watch } from './state.ts';

/** How long the reading that follows may still be on its way. Of slow charting, none is expected so soon. */
export function delayOf({ lag = 0, gaps }: Watch, { rules }: Policy): number {
  return lag > 0 && (median(gaps) ?? Infinity) <= seconds(rules.loneSeconds) ? lag : 0;
}

/** The time up to which a stay's readings are known to have come. */
export function heardThrough(watch: Watch, policy: Policy): number {
  // Once a patient has left, sensors come off: a last lone reading no longer ripens into an alert.
  return watch.leftAt ? (watch.newestAt ?? policy.now) : policy.now - delayOf(watch, policy);
}
