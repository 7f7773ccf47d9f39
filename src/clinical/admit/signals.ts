// What is known of each of a stay's vitals.
import { hours, seconds } from '../../base/clock.ts';
import type { Policy } from '../policy.ts';
import type { Rules } from '../rules.ts';

/** A vital on one channel, as of its newest valid sample. */
export interface Signal {
  code: string;
  value: number;
  /** Of an observation in words. */
  text: string | null;
  /** As the source dated it. */
  time: number;
  /** Taken off `time` to put it on the stay's clock. */
  skew: number;
  /** The stay's clock when it came, by which vitals from two devices can be compared. */
  seenAt: number;
  /** The stay's clock when the value last changed. */
  changedAt: number;
  /** When it arrived. */
  heardAt: number;
  /** The last few, newest last. */
  gaps: number[];
  /** Their median. */
  pace: number | null;
  /** Staff called it an artefact. */
  setAside: boolean;
}

export interface Signals {
  byCode: Record<string, Signal>;
  /** The source's time of each vital's last rejected sample. */
  rejectedAt: Record<string, number>;
  rejectedCount: number;
  /** For a vital whose samples come late, the first of them in a recent batch. */
  late: Record<string, { time: number; at: number }> | null;
  /** How far the readings have got. It never runs back, whatever the source's clock does. */
  clock: number;
  /** The clock after the last silence of all vitals. */
  resumedAt: number;
  newestAt: number | null;
  heardAt: number | null;
  /** That of the fastest vital that still arrives. */
  pace: number | null;
}

export const startSignals = (): Signals => ({
  byCode: {},
  rejectedAt: {},
  rejectedCount: 0,
  late: null,
  clock: 0,
  resumedAt: 0,
  newestAt: null,
  heardAt: null,
  pace: null,
});

/** What a limit tests. */
export interface Sample {
  vital: string;
  value: number;
  text: string | null;
  /** On the stay's clock. */
  time: number;
  sourceTime: number;
  pace: number;
  /** No sample came shortly before it. */
  isolated: boolean;
}

/** The pace assumed where nothing is known: then one sample must be enough. */
export const CHARTING_PACE = hours(1);

export const STAND_INS = new Map([
  ['hr', 'pulse'],
  ['sbp', 'nibp_sbp'],
  ['dbp', 'nibp_dbp'],
  ['map', 'nibp_map'],
]);
export const STANDS_IN_FOR = new Map([...STAND_INS].map(([vital, standIn]) => [standIn, vital]));

export const isCuff = (code: string): boolean => code.startsWith('nibp_');

export function paceOfSignal({ pace, code }: Signal, signals: Signals, { linePace }: Policy): number {
  return pace ?? (isCuff(code) ? null : (signals.pace ?? linePace)) ?? CHARTING_PACE;
}

export const isContinuous = ({ pace }: Signal, rules: Rules): boolean =>
  pace !== null && pace < seconds(rules.continuousSeconds);

export const isIsolated = ({ gaps }: Signal, rules: Rules): boolean =>
  (gaps[gaps.length - 1] ?? Infinity) >= seconds(rules.continuousSeconds);

export const isLost = (signal: Signal, { clock }: Signals, rules: Rules): boolean =>
  clock - signal.seenAt >= 2 * (signal.pace ?? Infinity) && isContinuous(signal, rules);

export const wasRejectedSince = ({ code, time }: Signal, { rejectedAt }: Signals): boolean =>
  (rejectedAt[code] ?? -Infinity) > time;

/** The ECG or the line, unless its sample is due and the oximeter's or the cuff's has come. */
export function channelOf(vital: string, signals: Signals, rules: Rules): Signal | undefined {
  const first = signals.byCode[vital];
  if (first?.seenAt === signals.clock) return first;
  const standIn = STAND_INS.get(vital);
  const second = standIn === undefined ? undefined : signals.byCode[standIn];
  if (!first || !second) return first ?? second;
  const ahead = second.seenAt - first.seenAt;
  const isDue = ahead >= Math.min(first.pace ?? Infinity, seconds(rules.continuousSeconds));
  return isDue || (ahead > 0 && wasRejectedSince(first, signals)) ? second : first;
}

/** A vital's newest sample, for as long as it carries forward. */
export function carried(vital: string, signals: Signals, rules: Rules): Signal | undefined {
  const signal = channelOf(vital, signals, rules);
  if (!signal || signal.setAside) return undefined;
  return signals.clock - signal.seenAt <= seconds(rules.carrySeconds) ? signal : undefined;
}

export function sampleOf(
  vital: string,
  value: number,
  from: Signal,
  signals: Signals,
  policy: Policy,
): Sample {
  const isMeasured = vital === from.code || STAND_INS.get(vital) === from.code;
  return {
    vital,
    value,
    text: from.text,
    time: isMeasured ? from.time - from.skew : signals.clock,
    sourceTime: from.time,
    pace: paceOfSignal(from, signals, policy),
    isolated: value !== 0 && isIsolated(from, policy.rules),
  };
}

const GAPS_KEPT = 5;

/** Monitors jitter, so this runs for most samples, and counting is quicker than sorting so few. */
function middleOf(gaps: number[]): number {
  let middle = Infinity;
  for (const gap of gaps) {
    let noLonger = 0;
    for (const other of gaps) if (other <= gap) noLonger++;
    if (noLonger > gaps.length >> 1 && gap < middle) middle = gap;
  }
  return middle;
}

export function noteGap(signal: Signal, gap: number): void {
  const { gaps } = signal;
  let alike = 0;
  while (alike < gaps.length && gaps[alike] === gap) alike++;
  if (alike === GAPS_KEPT) return;
  gaps.push(gap);
  if (gaps.length > GAPS_KEPT) gaps.shift();
  // One more of the median leaves it where it is.
  if (gap !== signal.pace) signal.pace = middleOf(gaps);
}
