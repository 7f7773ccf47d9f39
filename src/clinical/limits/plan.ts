// Which limits apply to a patient: their profile's, changed by their age and then by their clinicians.
import { LEVELS, type Level, rank } from '../../base/vocabulary.ts';
import {
  hasProfile,
  type LimitChange,
  type LimitTable,
  type Ranges,
  rangesOf,
  type Rules,
} from '../rules.ts';
import { byVital, type Limit, type Side, type VitalLimits, withBounds, withTable } from './limit.ts';
import { BREATHING, childLimits, INFANT_ON_BYPASS, news2Limits, PLAUSIBLE } from './tables.ts';
import { type Profile, PROFILES } from './tables.ts';

/** A profile that staff chose for a limited time. */
export interface Mode {
  profile: string;
  until: number;
  reason: string;
  setBy: string;
}

export interface PatientLimit {
  vital: string;
  side: Side;
  level: Level;
  /** Null switches it off. */
  value: number | null;
  until: number;
  reason: string;
  setBy: string;
}

/** What clinicians have ordered for one patient. Each order has an end. */
export interface Orders {
  mode: Mode | null;
  limits: PatientLimit[];
  breathingPausedUntil: number | null;
}

export interface Plan extends Pick<Profile, 'news2' | 'anaesthetised' | 'quiet'> {
  rules: Rules;
  profile: string;
  limits: Limit[];
  limitsByVital: Map<string, VitalLimits>;
  plausible: Ranges;
}

export interface Patient {
  age: number | null;
  profile: string | null;
}

function tableOf({ vital, side, level, value, holdSeconds }: LimitChange): LimitTable {
  const bounds = { [side]: value, holdSeconds };
  return { [vital]: level === 'CRITICAL' ? bounds : { [level.toLowerCase()]: bounds } };
}

/** A profile extends one that is built in or written above it. */
function profilesOf(rules: Rules): Map<string, Profile> {
  const profiles = new Map(Object.entries(PROFILES));
  for (const [name, { extends: parent, news2, limits = {}, plausible }] of Object.entries(rules.profiles)) {
    const base = profiles.get(parent ?? (profiles.has(name) ? name : 'adult'));
    if (!base) continue;
    const changes = (rules.changes ?? []).filter(({ profile }) => profile === name).map(tableOf);
    const list = Object.hasOwn(PROFILES, name) ? 'limits' : 'ownLimits';
    profiles.set(name, {
      ...base,
      news2: news2 ?? base.news2,
      [list]: [...base[list], limits, ...changes],
      plausible: { ...base.plausible, ...plausible },
    });
  }
  return profiles;
}

const childAge = (age: number | null, rules: Rules): number | null =>
  age !== null && age >= 0 && age < rules.adultAge ? age : null;

/** A name that the line does not know is passed over: a typing mistake must not turn the rules off. */
export function profileName({ age, profile }: Patient, mode: Mode | null, rules: Rules): string {
  const forAge = childAge(age, rules) === null ? undefined : rules.childProfile;
  const chosen = [mode?.profile, profile?.normalize('NFKC').trim().toLowerCase(), forAge];
  return chosen.find((name) => name && hasProfile(rules, name)) ?? rules.defaultProfile;
}

export const textVital = (code: string): string => `${code}:text`;

/** An observation in words is a sample whose value is the rank of the level that the line gives it. */
function textLimits({ texts }: Rules): Limit[] {
  return Object.entries(texts).flatMap(([name, levels]) =>
    LEVELS.filter((level) => level !== 'NONE' && Object.values(levels).includes(level)).map((level) => {
      const vital = textVital(name);
      const [id, code] = [`${vital} above ${level}`, name.toUpperCase()];
      return { id, code, vital, side: 'above', value: rank(level) - 1, hold: 0, level };
    }),
  );
}

function plausibleOf(profile: Profile, rules: Rules): Ranges {
  const ranges = new Map(Object.entries(PLAUSIBLE));
  for (const [code, range] of [...Object.entries(rules.plausible), ...Object.entries(profile.plausible)])
    ranges.set(code, range ? { ...ranges.get(code), ...range } : {});
  return rangesOf(ranges);
}

const withLimits = (plan: Omit<Plan, 'limits' | 'limitsByVital'>, limits: Limit[]): Plan => ({
  ...plan,
  limits,
  limitsByVital: byVital(limits),
});

function buildPlan(name: string, age: number | null, rules: Rules): Plan {
  const profile = profilesOf(rules).get(name);
  if (!profile) throw new Error(`There is no profile ${name}`);
  const { anaesthetised, quiet, byAge } = profile;
  const isChild = age !== null && byAge;
  const news2 = isChild ? 'off' : profile.news2;
  const tables = [
    news2 === 'off' ? {} : news2Limits(rules),
    ...profile.limits,
    ...(isChild ? childLimits(age, profile) : []),
    (isChild && rules.children.find(({ under }) => age < under)?.limits) || {},
    name === 'bypass' && age !== null && age < 1 ? INFANT_ON_BYPASS : {},
    ...profile.ownLimits,
  ];
  const limits = tables.reduce<Limit[]>((all, table) => withTable(all, table, rules), []);
  const plan = { rules, profile: name, news2, anaesthetised, quiet, plausible: plausibleOf(profile, rules) };
  return withLimits(plan, limits.length > 0 && !quiet ? [...limits, ...textLimits(rules)] : limits);
}

const adultPlans = new WeakMap<Rules, Map<string, Plan>>();

export function planOf(patient: Patient, orders: Orders, rules: Rules): Plan {
  const name = profileName(patient, orders.mode, rules);
  const age = childAge(patient.age, rules);
  const plan =
    age === null
      ? adultPlans.getOrInsert(rules, new Map()).getOrInsertComputed(name, () => buildPlan(name, null, rules))
      : buildPlan(name, age, rules);
  if (orders.limits.length === 0 && orders.breathingPausedUntil === null) return plan;

  let limits = plan.limits;
  for (const { vital, side, level, value } of orders.limits) {
    const others = limits.filter((it) => it.vital !== vital || it.side !== side || it.level !== level);
    const holds = limits.filter((limit) => !others.includes(limit)).map(({ hold }) => hold / 1000);
    const holdSeconds = holds.length > 0 ? Math.min(...holds) : undefined;
    limits = withBounds(others, vital, level, { [side]: value, holdSeconds }, rules);
  }
  const paused = orders.breathingPausedUntil === null ? [] : BREATHING;
  return withLimits(
    plan,
    limits.filter(({ vital }) => !paused.includes(vital)),
  );
}

export const NO_ORDERS: Orders = { mode: null, limits: [], breathingPausedUntil: null };

/** An adult's limits on this profile. */
export const limitsOfProfile = (rules: Rules, profile: string): Limit[] =>
  planOf({ age: null, profile }, NO_ORDERS, rules).limits;

export function ordersEndAt({ mode, limits, breathingPausedUntil }: Orders): number {
  let end = Math.min(mode?.until ?? Infinity, breathingPausedUntil ?? Infinity);
  for (const { until } of limits) end = Math.min(end, until);
  return end;
}

export function ordersAt({ mode, limits, breathingPausedUntil }: Orders, time: number): Orders {
  return {
    mode: mode && mode.until > time ? mode : null,
    limits: limits.filter(({ until }) => until > time),
    breathingPausedUntil: (breathingPausedUntil ?? time) > time ? breathingPausedUntil : null,
  };
}
