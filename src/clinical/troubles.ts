// What is wrong with the watching itself: silence from a patient or a sensor, or no place to ring.
import { minutes, seconds } from '../base/clock.ts';
import { isContinuous, isIsolated } from './admit/signals.ts';
import type { Plan } from './limits/plan.ts';
import type { Policy } from './policy.ts';
import type { Watch } from './watch.ts';

export interface Trouble {
  cause: string;
  /** The sensor's, if it is one. */
  vital: string | null;
  /** NONE keeps an alert that is there, and opens none: the trouble is not known to be over. */
  level: 'NONE' | 'LOW' | 'MEDIUM';
}

const SENSOR_SHOWS = minutes(2);
const SENSOR_RINGS = minutes(15);

/** Charting slows to the line's usual pace as a patient settles, and that is no fault. */
export function usualSilence({ signals: { pace } }: Watch, { settings, rules, linePace }: Policy): number {
  const gap =
    pace !== null && pace < seconds(rules.continuousSeconds) ? pace : Math.max(pace ?? 0, linePace ?? 0);
  return Math.max(seconds(settings.noDataSeconds), Math.ceil(rules.noDataGaps * gap));
}

/** When the patient's silence becomes a fault. */
export function silentAt(watch: Watch, policy: Policy): number | null {
  if (policy.listeningSince === null) return null;
  return (
    Math.max(watch.signals.heardAt ?? watch.startedAt, policy.listeningSince) +
    usualSilence(watch, policy) +
    1
  );
}

export const placedBy = ({ startedAt }: Watch, { rules }: Policy): number =>
  startedAt + seconds(rules.placementSeconds);

const lostCause = (vital: string): string => `${vital.toUpperCase()}_LOST`;

export function troublesOf(watch: Watch, plan: Plan, policy: Policy): Trouble[] {
  const { signals, listing, dismissedAt } = watch;
  const { now, rules } = policy;
  const troubles: Trouble[] = [];
  if (watch.left) return troubles;
  // Silence is to be expected of someone whom the list no longer has.
  const isExpected = listing.doubt === 'UNLISTED';

  const heardAt = signals.heardAt ?? watch.startedAt;
  const isSilent = signals.heardAt === null || now - heardAt > usualSilence(watch, policy);
  if (isSilent && (dismissedAt.NO_DATA ?? -Infinity) < heardAt) {
    const isFault = !isExpected && now >= (silentAt(watch, policy) ?? Infinity);
    troubles.push({ cause: 'NO_DATA', vital: null, level: isFault ? 'MEDIUM' : 'NONE' });
  }

  for (const vital of plan.quiet ? [] : rules.watchedVitals) {
    const signal = signals.byCode[vital];
    if (!signal) troubles.push({ cause: lostCause(vital), vital, level: 'NONE' });
    if (!signal || !isContinuous(signal, rules)) continue;
    const shows = Math.max(SENSOR_SHOWS, 2 * (signal.pace ?? 0));
    // One stray sample from a loose probe does not show that it is back.
    if (signals.clock - signal.seenAt < shows && !isIsolated(signal, rules)) continue;
    const cause = lostCause(vital);
    if ((dismissedAt[cause] ?? -Infinity) >= signal.heardAt) continue;
    // After a silence of all vitals, each gets the full time to come back.
    const lostFor = signals.clock - Math.max(signal.seenAt, signals.resumedAt);
    const rings = plan.anaesthetised || lostFor >= SENSOR_RINGS;
    troubles.push({ cause, vital, level: isExpected || lostFor < shows ? 'NONE' : rings ? 'MEDIUM' : 'LOW' });
  }

  const { wardCode, roomId } = listing.location;
  if (wardCode === null && roomId === null && dismissedAt.NO_LOCATION === undefined)
    troubles.push({
      cause: 'NO_LOCATION',
      vital: null,
      level: now >= placedBy(watch, policy) ? 'MEDIUM' : 'NONE',
    });
  return troubles;
}
