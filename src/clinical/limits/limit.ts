// The one kind of rule, and how tables of changes become a list of them.
import { seconds } from '../../base/clock.ts';
import type { Level } from '../../base/vocabulary.ts';
import type { Bounds, LimitTable, Rules } from '../rules.ts';
import { SECOND_LIMITS } from './tables.ts';

export type Side = 'below' | 'above';
const SIDES: Side[] = ['below', 'above'];

export interface Limit {
  id: string;
  /** The code of its finding, which the limits of one vital and side share. */
  code: string;
  vital: string;
  side: Side;
  value: number;
  /** In milliseconds. */
  hold: number;
  level: Level;
}

export const isPast = ({ side, value }: Limit, sample: number): boolean =>
  side === 'below' ? sample < value : sample > value;

/** One vital's limits, and the range that is past none of them. */
export interface VitalLimits {
  vital: string;
  limits: Limit[];
  lowest: number;
  highest: number;
}

export function byVital(all: Limit[]): Map<string, VitalLimits> {
  const groups = new Map<string, VitalLimits>();
  for (const limit of all) {
    const { vital, side, value } = limit;
    const group = groups.getOrInsert(vital, { vital, limits: [], lowest: -Infinity, highest: Infinity });
    group.limits.push(limit);
    if (side === 'below') group.lowest = Math.max(group.lowest, value);
    else group.highest = Math.min(group.highest, value);
  }
  return groups;
}

const OWN_CODES = new Map([
  ['arrest', 'POSSIBLE_ARREST'],
  ['apnoea', 'APNOEA'],
  ['etco2_lost', 'ETCO2_LOST'],
  ['gcs_fall', 'GCS_FALL'],
  ['fio2_rise', 'FIO2_RISE'],
  ['news2_single', 'NEWS2_SINGLE'],
  ['consciousness', 'NOT_ALERT'],
]);

export function findingCode(vital: string, side: Side): string {
  return OWN_CODES.get(vital) ?? `${vital.toUpperCase()}_${side === 'below' ? 'LOW' : 'HIGH'}`;
}

const USUAL_HOLD_SECONDS = 300;
const vitalOf = (name: string): string => (Object.hasOwn(SECOND_LIMITS, name) && SECOND_LIMITS[name]) || name;

/** A side that is not named stays as it was. A hold without a side is that of both. */
export function withBounds(
  limits: Limit[],
  name: string,
  level: Level,
  bounds: Bounds,
  rules: Rules,
): Limit[] {
  const named = SIDES.filter((side) => bounds[side] !== undefined);
  return (named.length > 0 ? named : SIDES).reduce((all, side) => {
    const id = `${name} ${side} ${level}`;
    const before = all.find((limit) => limit.id === id);
    const others = all.filter((limit) => limit !== before);
    const value = bounds[side] === undefined ? before?.value : bounds[side];
    if (value === undefined || value === null) return others;
    const usual = before?.hold ?? seconds(level === 'CRITICAL' ? rules.sustainSeconds : USUAL_HOLD_SECONDS);
    const hold = bounds.holdSeconds === undefined ? usual : seconds(bounds.holdSeconds);
    const vital = vitalOf(name);
    return [...others, { id, code: findingCode(vital, side), vital, side, value, hold, level }];
  }, limits);
}

const NO_BOUNDS: Bounds = { below: null, above: null };

export function withTable(before: Limit[], table: LimitTable, rules: Rules): Limit[] {
  let limits = before;
  for (const [name, change] of Object.entries(table)) {
    if (change === null) {
      limits = limits.filter(({ id, vital }) => vital !== name && !id.startsWith(`${name} `));
      continue;
    }
    const levels = [
      ['CRITICAL', change],
      ['HIGH', change.high],
      ['MEDIUM', change.medium],
    ] as const;
    for (const [level, bounds] of levels)
      if (bounds !== undefined) limits = withBounds(limits, name, level, bounds ?? NO_BOUNDS, rules);
  }
  return limits;
}
