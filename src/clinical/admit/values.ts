// What a number means: its unit, and whether a working sensor could have given it.
import type { VitalValues } from '../../base/vocabulary.ts';
import { PLAUSIBLE } from '../limits/tables.ts';
import { type Ranges, rangesOf } from '../rules.ts';
import { isCuff, STANDS_IN_FOR } from './signals.ts';

const hundredths = (value: number): number => Math.round(value * 100) / 100;

/** Converts what can only mean one thing. */
export function inUsualUnit(code: string, value: number): number {
  if (code === 'spo2') return value > 0 && value <= 1 ? hundredths(value * 100) : value;
  if (code === 'temp') return value >= 86 && value <= 113 ? hundredths((value - 32) / 1.8) : value;
  return code === 'fio2' && value > 1 ? value / 100 : value;
}

export function isInRange(code: string, value: number, ranges: Ranges): boolean {
  const range = ranges.get(code) ?? (isCuff(code) ? ranges.get(STANDS_IN_FOR.get(code) ?? code) : undefined);
  if (!range) return Number.isFinite(value);
  return value >= range.min && value <= range.max && (value !== 0 || range.zero);
}

const USUAL_RANGES = rangesOf(Object.entries(PLAUSIBLE));

/** By the built-in ranges, for a value on its own. */
export const isPossible = (code: string, value: number): boolean =>
  isInRange(code, inUsualUnit(code, value), USUAL_RANGES);

/** An open transducer reads about 0. */
export const LOWEST_MEAN = 10;

/** The mean of one pressure channel. A form stores 0 for one that was not taken. */
export function meanOf(systolic?: number, diastolic?: number, mean?: number): number | undefined {
  if (mean) return mean;
  if (systolic && diastolic) return Math.round(((systolic + 2 * diastolic) / 3) * 10) / 10;
  return systolic && systolic < LOWEST_MEAN ? systolic : undefined;
}

export const lineMean = (values: VitalValues): number | undefined =>
  meanOf(values.sbp, values.dbp, values.map);
export const cuffMean = (values: VitalValues): number | undefined =>
  meanOf(values.nibp_sbp, values.nibp_dbp, values.nibp_map);
