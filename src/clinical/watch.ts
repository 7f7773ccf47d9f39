// One stay's clinical state, and the two ways in which it changes. Nothing here reads the clock.
import {
  atLeast,
  type Conclusion,
  type Level,
  type Location,
  rank,
  type Reading,
} from '../base/vocabulary.ts';
import { admit } from './admit/admit.ts';
import { derive, type Derived, INPUTS, startDerived, type Take } from './admit/derive.ts';
import { scoreNews2 } from './admit/news2.ts';
import { carried, channelOf, isIsolated, sampleOf, STANDS_IN_FOR, startSignals } from './admit/signals.ts';
import type { Signal, Signals } from './admit/signals.ts';
import { CLINICAL, type Content, contentOf, type Course, type Episode } from './follow/episode.ts';
import { byVital, type Side } from './limits/limit.ts';
import { type Mode, NO_ORDERS, type Orders, ordersAt, ordersEndAt } from './limits/plan.ts';
import { type PatientLimit, type Plan, planOf } from './limits/plan.ts';
import {
  isFinding,
  keepToPlan,
  levelOf,
  mayMatter,
  startTrials,
  testSample,
  type Trial,
  type Trials,
} from './limits/trials.ts';
import type { Policy } from './policy.ts';

/** What the patient list says of a stay. */
export interface Listing {
  location: Location;
  age: number | null;
  profile: string | null;
  /** Changes with the name, the bed or the recipients. */
  label: string;
  doubt: null | 'UNLISTED' | 'BED_TAKEN';
}

/** Plain JSON, of a few KB. Each step has its own part. */
export interface Watch {
  listing: Listing;
  startedAt: number;
  orders: Orders;
  signals: Signals;
  derived: Derived;
  trials: Trials;
  /** The AI's newest answer, on readings up to `through`. */
  answer: { conclusion: Conclusion; through: number; at: number } | null;
  /** The alert that another line had, until this one has readings of its own. */
  handOver: { content: Content; fromLine: string; at: number } | null;
  /** What staff last called an artefact: these vitals, up to this time of the source. */
  setAside: { codes: string[]; through: number } | null;
  /** When staff resolved each technical alert. It stays quiet until its cause has passed and come back. */
  dismissedAt: Record<string, number>;
  /** When the stay ended, and the level that was known by then. */
  left: { at: number; level: Level } | null;
}

export type WatchEvent =
  | { type: 'listed'; listing: Listing }
  | { type: 'ended' }
  | { type: 'mode'; mode: Mode | null }
  | { type: 'limit'; limit: PatientLimit }
  | { type: 'limitCleared'; vital: string; side: Side; level: Level }
  | { type: 'breathingPaused'; until: number | null }
  /** `through` is the source's time of the newest reading in the request. */
  | { type: 'answered'; conclusion: Conclusion; through: number }
  | { type: 'resolved'; cause: string; shown?: Course['signs'] }
  | { type: 'handedOver'; episode: Episode; fromLine: string };

export function startWatch(listing: Listing, at: number): Watch {
  return {
    listing,
    startedAt: at,
    orders: NO_ORDERS,
    signals: startSignals(),
    derived: startDerived(),
    trials: startTrials(),
    answer: null,
    handOver: null,
    setAside: null,
    dismissedAt: {},
    left: null,
  };
}

const plans = new WeakMap<Watch, Plan>();

export function planFor(watch: Watch, { rules }: Policy): Plan {
  let plan = plans.get(watch);
  if (plan?.rules !== rules) {
    plan = planOf(watch.listing, watch.orders, rules);
    plans.set(watch, plan);
  }
  return plan;
}

/** Tests the samples that these renewed signals give, measured and derived, against these limits. */
function testSignals(
  watch: Watch,
  renewed: Signal[],
  limitsByVital: Plan['limitsByVital'],
  at: number,
  policy: Policy,
): void {
  const { signals, trials } = watch;
  const plan = planFor(watch, policy);
  const test: Take = (vital, value, from) => {
    const own = limitsByVital.get(vital);
    if (own && mayMatter(trials, own, value))
      testSample(trials, own.limits, sampleOf(vital, value, from, signals, policy), at, policy);
  };
  derive(watch.derived, signals, renewed, plan, test);
  for (const signal of renewed) {
    test(signal.code, signal.value, signal);
    const vital = STANDS_IN_FOR.get(signal.code);
    if (vital && channelOf(vital, signals, plan.rules) === signal) test(vital, signal.value, signal);
  }
}

/** A limit that is new meets the samples that are already there: a charted value will not come again soon. */
function replan(
  watch: Watch,
  change: Partial<Pick<Watch, 'listing' | 'orders'>>,
  at: number,
  policy: Policy,
): void {
  const before = planFor(watch, policy);
  plans.delete(Object.assign(watch, change));
  const plan = planFor(watch, policy);
  if (plan === before) return;
  keepToPlan(watch.trials, plan, at);
  const added = plan.limits.filter(
    ({ id, value }) => !before.limits.some((it) => it.id === id && it.value === value),
  );
  const { signals } = watch;
  const current = Object.values(signals.byCode).filter((it) => carried(it.code, signals, plan.rules) === it);
  const charted = current.filter((signal) => isIsolated(signal, plan.rules));
  testSignals(watch, charted, byVital(added), at, policy);
}

function endOrders(watch: Watch, at: number, policy: Policy): void {
  for (let end = ordersEndAt(watch.orders); end <= at; end = ordersEndAt(watch.orders))
    replan(watch, { orders: ordersAt(watch.orders, end) }, end, policy);
}

/** The watch as it stands now. Where an order has run out since the last reading, that is a copy. */
export function presentWatch(watch: Watch, policy: Policy): Watch {
  if (ordersEndAt(watch.orders) > policy.now) return watch;
  const copy = structuredClone(watch);
  endOrders(copy, policy.now, policy);
  return copy;
}

const HAND_OVER_LASTS = 60_000;

/** False if any of it was late. */
export function takeReading(watch: Watch, reading: Reading, at: number, policy: Policy): boolean {
  endOrders(watch, at, policy);
  const plan = planFor(watch, policy);
  const { renewed, late } = admit(watch.signals, reading, at, plan);
  if (renewed.length === 0) return !late;
  // The rules may have changed since the state was stored.
  if (watch.trials.open.some(({ limit }) => !plan.limits.includes(limit))) keepToPlan(watch.trials, plan, at);
  testSignals(watch, renewed, plan.limitsByVital, at, policy);
  if (watch.handOver && at - watch.handOver.at >= HAND_OVER_LASTS) watch.handOver = null;
  return !late;
}

/** Values that alert on nothing by themselves stay, since the next alert may need them. */
function setAside(watch: Watch, shown: Course['signs'] | undefined, at: number, policy: Policy): void {
  const { signals, derived, trials } = watch;
  const { rules, news2: scale } = planFor(watch, policy);
  const inputsOf = ({ limit: { vital } }: Trial): string[] => INPUTS.get(vital) ?? [vital];
  // Staff can only have meant what the alert showed. A serious finding that it had yet to show stands.
  const wasShown = (trial: Trial): boolean =>
    Object.values(shown ?? {}).some(
      ({ vital, level }) => vital === trial.limit.vital && atLeast(level, levelOf(trial)),
    );
  const unshown = trials.open.filter(
    (trial) =>
      shown &&
      isFinding(trial, at) &&
      atLeast(levelOf(trial), 'HIGH') &&
      trial.limit.vital !== 'news2' &&
      !wasShown(trial),
  );
  const standing = new Set(unshown.flatMap(inputsOf));
  const codes = new Set<string>();
  const putAside = (vitals: string[]): void => {
    for (const signal of vitals.flatMap(
      (vital) => (!standing.has(vital) && channelOf(vital, signals, rules)) || [],
    )) {
      signal.setAside = true;
      codes.add(signal.code);
    }
    derived.news2 = scoreNews2(signals, scale, rules)?.score ?? null;
  };
  const scoring = (least: number): string[] =>
    scoreNews2(signals, scale, rules)
      ?.parameters.filter(({ points }) => points >= least)
      .map(({ vital }) => vital) ?? [];

  const found = trials.open.filter((trial) => isFinding(trial, at));
  putAside([...found.flatMap(inputsOf), ...scoring(rules.news2Single)]);
  if ((derived.news2 ?? 0) >= rules.news2Medium) putAside(scoring(1));
  // Which values the AI went by is not known.
  const ofAi = watch.answer && watch.answer.conclusion.level !== 'NONE';
  if (ofAi && found.length === 0) putAside(Object.keys(signals.byCode).filter((code) => code !== 'oxygen'));

  watch.setAside = signals.newestAt === null ? null : { codes: [...codes], through: signals.newestAt };
  trials.open = unshown;
  derived.exhaledAt = signals.byCode.etco2?.setAside ? null : derived.exhaledAt;
  watch.answer = null;
  watch.handOver = null;
}

function takeAnswer(watch: Watch, conclusion: Conclusion, through: number, at: number): boolean {
  const { answer, setAside: aside, signals } = watch;
  // A time beyond the newest reading's is that of a clock that has since been set back, and orders nothing.
  const stands = (time: number): boolean => time <= (signals.newestAt ?? Infinity);
  if (answer && through < answer.through && stands(answer.through)) return false;
  if (aside && through <= aside.through && stands(aside.through)) return false;
  watch.answer = { conclusion, through, at };
  return true;
}

function knownLevel({ trials, answer, handOver }: Watch, at: number): Level {
  const levels = trials.open.filter((trial) => isFinding(trial, at)).map(levelOf);
  levels.push(answer?.conclusion.level ?? 'NONE', handOver?.content.level ?? 'NONE');
  return levels.reduce((most, level) => (rank(level) > rank(most) ? level : most));
}

/** False if it changed nothing, as an older answer does. */
export function take(watch: Watch, event: WatchEvent, at: number, policy: Policy): boolean {
  endOrders(watch, at, policy);
  const order = (change: Partial<Orders>): void =>
    replan(watch, { orders: ordersAt({ ...watch.orders, ...change }, at) }, at, policy);
  const otherLimits = ({
    vital,
    side,
    level,
  }: Pick<PatientLimit, 'vital' | 'side' | 'level'>): PatientLimit[] =>
    watch.orders.limits.filter((it) => it.vital !== vital || it.side !== side || it.level !== level);

  switch (event.type) {
    case 'answered':
      return takeAnswer(watch, event.conclusion, event.through, at);
    case 'listed':
      replan(watch, { listing: event.listing }, at, policy);
      break;
    case 'mode':
      order({ mode: event.mode });
      break;
    case 'limit':
      order({ limits: [...otherLimits(event.limit), event.limit] });
      break;
    case 'limitCleared':
      order({ limits: otherLimits(event) });
      break;
    case 'breathingPaused':
      order({ breathingPausedUntil: event.until });
      break;
    case 'resolved':
      if (event.cause === CLINICAL) setAside(watch, event.shown, at, policy);
      else watch.dismissedAt = { ...watch.dismissedAt, [event.cause]: at };
      break;
    case 'handedOver':
      if (atLeast(watch.handOver?.content.level ?? 'NONE', event.episode.level)) return false;
      watch.handOver = { content: contentOf(event.episode), fromLine: event.fromLine, at };
      break;
    case 'ended':
      if (watch.left) return false;
      watch.left = { at, level: knownLevel(watch, at) };
      // Sensors come off as a patient leaves: a last lone sample no longer ripens.
      watch.trials.open = watch.trials.open.filter((trial) => isFinding(trial, at));
  }
  return true;
}
