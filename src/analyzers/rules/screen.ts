import type { Reading, VitalValues } from '../../base/vocabulary.ts';
import type { Profile, Rules } from '../../config/rules.ts';
import { hasPulseAt, PROOFS_OF_PULSE, type Trace } from './trace.ts';

export interface Screened {
  values: VitalValues;
  /** What a detached sensor sent. It is kept for the record, and nothing is scored on it. */
  rejected: VitalValues;
}

function isPlausible(code: string, value: number, profile: Profile, rules: Rules): boolean {
  const {
    min = -Infinity,
    max = Infinity,
    zero = true,
  } = { ...rules.plausible[code], ...profile.plausible[code] };
  return value >= min && value <= max && (zero || value !== 0);
}

/** Parts each reading's possible values from its impossible ones, in the order given. */
export function screenReadings(
  readings: Reading[],
  trace: Trace,
  profile: Profile,
  rules: Rules,
): Screened[] {
  const beating = new Set<number>();
  const parted = readings.map(({ time, values }) => {
    const screened: Screened = { values: {}, rejected: {} };
    for (const [code, value] of Object.entries(values)) {
      screened[isPlausible(code, value, profile, rules) ? 'values' : 'rejected'][code] = value;
    }
    if (PROOFS_OF_PULSE.some((code) => code in screened.values)) beating.add(time);
    return { time, screened };
  });
  return parted.map(({ time, screened }) => {
    const { hr, ...others } = screened.values;
    const detached = hr === 0 && (beating.has(time) || hasPulseAt(trace, time));
    return detached ? { values: others, rejected: { ...screened.rejected, hr } } : screened;
  });
}
