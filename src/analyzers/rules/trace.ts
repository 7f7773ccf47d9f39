import { seconds } from '../../base/clock.ts';
import type { Reading, Vital } from '../../base/vocabulary.ts';
import type { Rules } from '../../config/rules.ts';
import { NEWS2_SMOOTHED } from './news2.ts';

export type Sample = readonly [time: number, value: number];

/** Each vital's recent samples, oldest first: only as many as the rules can still use. */
export type Trace = Readonly<Record<string, readonly Sample[]>>;

// A stay's state is rewritten on every poll, so no source may make it grow without bound.
const MAX_VITALS = 64;
const MAX_SAMPLES = 200;

export const samplesOf = (trace: Trace, code: string): readonly Sample[] =>
  (Object.hasOwn(trace, code) ? trace[code] : undefined) ?? [];

/** A valid SpO2 or pulse shows that the heart beats, whatever the ECG lead says at that time. */
export const PROOFS_OF_PULSE = ['spo2', 'pulse'];

export const hasPulseAt = (trace: Trace, time: number): boolean =>
  PROOFS_OF_PULSE.some((code) => samplesOf(trace, code).some(([at]) => at === time));

export function latestOf(trace: Trace): Vital[] {
  return Object.entries(trace).flatMap(([code, samples]) =>
    samples.slice(-1).map(([time, value]) => ({ code, value, time })),
  );
}

function isFollowed(code: string, rules: Rules): boolean {
  return (
    NEWS2_SMOOTHED.includes(code) ||
    rules.watchedVitals.includes(code) ||
    Object.values(rules.profiles).some(({ limits }) => Object.hasOwn(limits, code))
  );
}

function withSample(samples: readonly Sample[], sample: Sample, rules: Rules): Sample[] {
  const before = samples.findLastIndex(([at]) => at <= sample[0]);
  // A second value for one time is a correction.
  const corrects = samples[before]?.[0] === sample[0];
  const all = corrects ? samples.with(before, sample) : samples.toSpliced(before + 1, 0, sample);
  const [newest] = all.at(-1) ?? sample;
  const from = newest - Math.max(1, seconds(Math.max(rules.smoothingSeconds, rules.sustainSeconds)));
  // One sample from before the span stays: it tells whether two slow readings in a row passed a limit.
  const kept = all.slice(Math.max(0, all.findIndex(([at]) => at > from) - 1));
  return kept.length > MAX_SAMPLES ? kept.filter((_, index) => index % 2 === MAX_SAMPLES % 2) : kept;
}

export function withReading(trace: Trace, { time, values }: Reading, rules: Rules): Trace {
  const next = { ...trace };
  for (const [code, value] of Object.entries(values)) {
    const samples = samplesOf(next, code);
    const followed = isFollowed(code, rules);
    if (followed) next[code] = withSample(samples, [time, value], rules);
    else if (samples[0] ? samples[0][0] <= time : Object.keys(next).length < MAX_VITALS)
      next[code] = [[time, value]];
  }
  // A source with one row per vital can send the proof of a detached lead a poll after the 0.
  if (next.hr?.findLast(([at]) => at <= time)?.[1] === 0 && hasPulseAt(next, time))
    next.hr = next.hr.filter(([at]) => at !== time);
  return next;
}

/** A reading to score, and the time up to which nothing is known to follow it. */
export interface Moment extends Reading {
  until: number;
}

/** Sorts readings and joins those of one time, unless they disagree: then each is scored. */
export function momentsOf(readings: Reading[], now: number): Moment[] {
  const moments: Moment[] = [];
  for (const { time, values } of readings.toSorted((a, b) => a.time - b.time)) {
    const codes = Object.keys(values);
    if (codes.length === 0) continue;
    const last = moments.at(-1);
    if (last?.time === time && codes.every((code) => (last.values[code] ?? values[code]) === values[code])) {
      Object.assign(last.values, values);
      continue;
    }
    if (last) last.until = Math.min(now, time - 1);
    moments.push({ time, values: { ...values }, until: now });
  }
  return moments;
}
