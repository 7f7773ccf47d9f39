// Vitals that are worked out from others. To a limit they are samples like any other.
import { hours, minutes } from '../../base/clock.ts';
import type { Plan } from '../limits/plan.ts';
import type { Rules } from '../rules.ts';
import { type News2, scoreNews2 } from './news2.ts';
import { carried, isContinuous, isLost } from './signals.ts';
import type { Signal, Signals } from './signals.ts';

/** Values that may yet be the best of their window, oldest and best first. */
type Bests = [time: number, value: number][];

export interface Derived {
  /** Its total. */
  news2: number | null;
  /** The stay's clock when the capnograph last showed a circulation and a breath. */
  exhaledAt: number | null;
  gcs: Bests;
  /** Negated, since the lowest is the best. */
  fio2: Bests;
}

export const startDerived = (): Derived => ({ news2: null, exhaledAt: null, gcs: [], fio2: [] });

/** The measured vitals behind each derived one. The first gives it its pace. */
export const INPUTS = new Map([
  ['arrest', ['hr', 'spo2', 'map']],
  ['apnoea', ['rr', 'etco2', 'spo2']],
  ['etco2_lost', ['etco2']],
  ['gcs_fall', ['gcs']],
  ['fio2_rise', ['fio2']],
]);

const RECENT = minutes(10);
const TOGETHER = minutes(2);
const ETCO2 = { lost: 10, good: 20, high: 60 };
const APNOEA = { rr: 5, spo2: 90 };
const HIGH_FIO2 = 0.6;

function shortOfBest(bests: Bests, value: number, time: number, window: number): number {
  // A value of the same time was a slip that this one corrects.
  while (bests.length > 0 && ((bests.at(-1)?.[1] ?? 0) <= value || bests.at(-1)?.[0] === time)) bests.pop();
  bests.push([time, value]);
  while ((bests[0]?.[0] ?? time) < time - window) bests.shift();
  return (bests[0]?.[1] ?? value) - value;
}

function isEtco2Lost({ exhaledAt }: Derived, { byCode: { etco2 }, clock }: Signals): boolean {
  return !!etco2 && !etco2.setAside && etco2.value < ETCO2.lost && clock - (exhaledAt ?? -Infinity) <= RECENT;
}

/** When a sign of circulation was lost, if that was lately. A rate of 0 is none. */
function lossOf(signal: Signal | undefined, signals: Signals, rules: Rules): number {
  if (!signal || signal.setAside) return NaN;
  const isFlat = signal.value === 0 && isContinuous(signal, rules);
  const lostAt = isFlat ? signal.changedAt : isLost(signal, signals, rules) ? signal.seenAt : NaN;
  return signals.clock - lostAt <= RECENT ? lostAt : NaN;
}

function isPossibleArrest(derived: Derived, signals: Signals, rules: Rules): boolean {
  const { hr, spo2, map, sbp, etco2 } = signals.byCode;
  if (etco2 && etco2.value >= ETCO2.good && isContinuous(etco2, rules) && !isLost(etco2, signals, rules))
    return false;
  const beat = lossOf(hr, signals, rules);
  const flow = lossOf(spo2, signals, rules);
  const pressure = lossOf(map ?? sbp, signals, rules);
  if (Number.isNaN(beat) && Number.isNaN(flow) && Number.isNaN(pressure)) return false;
  const together = [beat - flow, beat - pressure, flow - pressure].some(
    (apart) => Math.abs(apart) <= TOGETHER,
  );
  return together || isEtco2Lost(derived, signals);
}

function isApnoea(rr: number, derived: Derived, signals: Signals, rules: Rules): boolean {
  if (rr >= APNOEA.rr) return false;
  const [etco2, spo2] = [carried('etco2', signals, rules), carried('spo2', signals, rules)];
  return (
    isEtco2Lost(derived, signals) || (etco2?.value ?? 0) > ETCO2.high || (spo2?.value ?? 100) < APNOEA.spo2
  );
}

/** Takes a vital's value, and the signal that gives it its time and pace. */
export type Take = (vital: string, value: number, from: Signal) => void;

/** Passes on the derived values that these renewed signals give. */
export function derive(derived: Derived, signals: Signals, renewed: Signal[], plan: Plan, add: Take): void {
  const { rules } = plan;
  const { clock } = signals;
  let stillArriving: Signal | undefined;
  for (const signal of renewed) {
    const { code, value } = signal;
    if (code === 'etco2') {
      if (value >= ETCO2.good) derived.exhaledAt = clock;
      add('etco2_lost', Number(isEtco2Lost(derived, signals)), signal);
    } else if (code === 'gcs') {
      add('gcs_fall', shortOfBest(derived.gcs, Math.round(value), clock, hours(12)), signal);
    } else if (code === 'fio2') {
      const rise = shortOfBest(derived.fio2, -Math.round(value * 100), clock, hours(4)) / 100;
      add('fio2_rise', value >= HIGH_FIO2 ? rise : 0, signal);
    } else if (code === 'rr') add('apnoea', Number(isApnoea(value, derived, signals, rules)), signal);
    const carries = code === 'hr' || code === 'rr' || code === 'etco2';
    if (carries && !stillArriving && isContinuous(signal, rules)) stillArriving = signal;
  }
  if (stillArriving) add('arrest', Number(isPossibleArrest(derived, signals, rules)), stillArriving);

  const news2 = scoreNews2(signals, plan.news2, rules);
  derived.news2 = news2?.score ?? null;
  if (!news2) return;
  // It moves as fast as the fastest of its parameters that still arrives.
  let fastest: Signal | undefined;
  for (const signal of renewed)
    if ((!fastest || paceOf(signal) < paceOf(fastest)) && isScored(signal, news2)) fastest = signal;
  if (!fastest) return;
  if (paceOf(fastest) !== signals.pace)
    for (const signal of Object.values(signals.byCode))
      if (paceOf(signal) < paceOf(fastest) && isScored(signal, news2) && !isLost(signal, signals, rules))
        fastest = signal;
  add('news2', news2.score, fastest);
  add('news2_single', news2.highest, fastest);
}

const paceOf = ({ pace }: Signal): number => pace ?? Infinity;
const isScored = ({ code }: Signal, { parameters }: News2): boolean =>
  parameters.some((it) => it.code === code);
