// What others may ask of a watch.
import { seconds } from '../base/clock.ts';
import { median } from '../base/median.ts';
import { atLeast, type Conclusion, type Level, rank, type Reading, type Vital } from '../base/vocabulary.ts';
import { missingFrom, scoreNews2 } from './admit/news2.ts';
import { STANDS_IN_FOR } from './admit/signals.ts';
import { isPossible } from './admit/values.ts';
import { judge } from './judge.ts';
import { isPast, type Limit } from './limits/limit.ts';
import { STEPS } from './limits/tables.ts';
import type { Policy } from './policy.ts';
import { conclusionOf } from './text/explain.ts';
import { type Listing, planFor, presentWatch, startWatch, takeReading, type Watch } from './watch.ts';

/** Without those that staff called an artefact. */
export function latestVitals({ signals }: Watch): Vital[] {
  return Object.values(signals.byCode)
    .filter(({ text, setAside }) => text === null && !setAside)
    .map(({ code, value, time }) => ({ code, value, time }));
}

/** By the source's clock. */
export const newestAt = ({ signals }: Watch): number | null => signals.newestAt;
/** When the last valid sample arrived. */
export const heardAt = ({ signals }: Watch): number | null => signals.heardAt;
export const rejectedCount = ({ signals }: Watch): number => signals.rejectedCount;
export const paceOf = ({ signals }: Watch): number | null => signals.pace;

/** How far the source's clock is known to be ahead of ours. Readings that only come late show no skew. */
export function skewOf({ signals }: Watch): number {
  const newest = Object.values(signals.byCode).find(({ time }) => time === signals.newestAt);
  if (!newest) return 0;
  const ahead = newest.time - newest.heardAt;
  return ahead > 0 || newest.skew !== 0 ? ahead : 0;
}

export function news2Of(watch: Watch, policy: Policy): { score: number; missing: string[] } | null {
  const present = presentWatch(watch, policy);
  const news2 = scoreNews2(present.signals, planFor(present, policy).news2, policy.rules);
  return news2 && { score: news2.score, missing: missingFrom(news2) };
}

/** On SpO2 scale 1, whatever the profile. */
export function plainNews2(watch: Watch, policy: Policy): number | null {
  const isOwn = planFor(watch, policy).news2 === 'scale1';
  return isOwn ? watch.derived.news2 : (scoreNews2(watch.signals, 'scale1', policy.rules)?.score ?? null);
}

export const profileOf = (watch: Watch, policy: Policy): string =>
  planFor(presentWatch(watch, policy), policy).profile;
export const limitsOf = (watch: Watch, policy: Policy): Limit[] =>
  planFor(presentWatch(watch, policy), policy).limits;

/** The level that the newest samples would give if no limit had a hold. */
export function unheldLevel({ trials }: Watch, now: number): Level {
  let level: Level = 'NONE';
  for (const { limit, newest, staleAt } of trials.open)
    if (now < staleAt && isPast(limit, newest.value) && rank(limit.level) > rank(level)) level = limit.level;
  return level;
}

/** For vitals that no limit follows by steps, a change of about the same weight. */
const MOVES = new Map(
  Object.entries({ ...STEPS, rr: 8, temp: 1.5, etco2: 15, fio2: 0.2, consciousness: 1, oxygen: 1 }),
);

/** How far vitals have moved, in steps: the largest move of any. */
export function movedBy(then: Vital[], { signals }: Watch): number {
  let most = 0;
  for (const { code, value } of then) {
    const step = MOVES.get(STANDS_IN_FOR.get(code) ?? code);
    const signal = step && signals.byCode[code];
    if (signal && !signal.setAside) most = Math.max(most, Math.abs(signal.value - value) / step);
  }
  return most;
}

/** The usual gap between readings in this order, or null if they have none. */
export function paceOfReadings(readings: Reading[]): number | null {
  const times = readings
    .filter(({ values }) => Object.entries(values).some(([code, value]) => isPossible(code, value)))
    .map(({ time }) => time);
  return (
    median(times.map((time, index) => time - (times[index - 1] ?? time)).filter((gap) => gap > 0)) ?? null
  );
}

/** What the rules make of old readings on their own, at their worst. */
export function screen(unordered: Reading[], listing: Listing, given: Policy): Conclusion {
  const readings = unordered.toSorted((a, b) => a.time - b.time);
  const now = readings[0]?.time ?? given.now;
  const policy = { ...given, now, hasAi: false, linePace: paceOfReadings(readings) ?? given.linePace };
  const watch = startWatch({ ...listing, doubt: null }, now);
  let worst = judge(watch, policy);
  const judgeAt = (time: number): void => {
    policy.now = time;
    const judgement = judge(watch, policy);
    if (atLeast(judgement.rulesLevel, worst.rulesLevel)) worst = judgement;
  };
  for (const reading of readings) {
    if (watch.trials.open.length > 0) judgeAt(reading.time - 1);
    takeReading(watch, reading, reading.time, policy);
    judgeAt(reading.time);
  }
  const wait = seconds(policy.rules.loneSeconds);
  if (given.now >= policy.now + wait) judgeAt(policy.now + wait);
  return conclusionOf(worst, policy);
}
