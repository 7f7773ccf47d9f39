import { seconds } from '../../base/clock.ts';
import type { Level, VitalValues } from '../../base/vocabulary.ts';
import type { Limit, Profile, Rules } from '../../config/rules.ts';
import { NEWS2_SMOOTHED, NEWS2_VITALS, scoreNews2, totalOf, type Parameter, type Side } from './news2.ts';
import { samplesOf, type Sample, type Trace } from './trace.ts';

/** A vital that is past a critical limit, and has been for long enough to count. */
export interface Breach {
  code: string;
  side: Side;
  value: number;
  limit: number;
  sustained: boolean;
}

export interface Score {
  level: Level;
  /** Empty when the profile has no NEWS2. */
  parameters: Parameter[];
  breaches: Breach[];
  /** False when no vital that the profile looks at is current, so that NONE says nothing of the patient. */
  informed: boolean;
  /** When a single reading past a limit will count, unless another follows it. */
  loneAt: number | null;
}

export const appliesRules = ({ news2, limits }: Profile): boolean =>
  news2 !== 'off' || Object.keys(limits).length > 0;

const newestTime = (samples: readonly Sample[]): number => samples.at(-1)?.[0] ?? -Infinity;

/** The ECG's heart rate. The oximeter's pulse, which is more prone to artefacts, takes over once that is lost. */
function heartSamples(trace: Trace, rules: Rules): readonly Sample[] {
  const [ecg, pulse] = [samplesOf(trace, 'hr'), samplesOf(trace, 'pulse')];
  const lastBeat = ecg.findLast(([, rate]) => rate > 0)?.[0] ?? -Infinity;
  const lastPulse = newestTime(pulse);
  if (lastPulse <= lastBeat) return ecg;
  // A flat line that a pulse follows, and no beat, was a detached lead.
  const flat = ecg.filter(([time]) => time > lastPulse);
  const isLost = lastPulse - lastBeat > seconds(rules.ecgLostSeconds);
  return [...(isLost ? pulse : ecg.filter(([time]) => time <= lastBeat)), ...flat];
}

/** A vital's samples, unless they are too old to carry forward. */
function currentSamples(trace: Trace, code: string, at: number, rules: Rules): readonly Sample[] {
  const samples = code === 'hr' ? heartSamples(trace, rules) : samplesOf(trace, code);
  return at - newestTime(samples) <= seconds(rules.carrySeconds) ? samples : [];
}

export function median(values: number[]): number | undefined {
  const sorted = new Float64Array(values).sort();
  const [low, high] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  return low === undefined || high === undefined ? undefined : (low + high) / 2;
}

/** What NEWS2 is scored on at `at`: each parameter's recent median, carried forward. */
export function news2Values(trace: Trace, at: number, rules: Rules): VitalValues {
  const values: VitalValues = {};
  for (const code of NEWS2_VITALS) {
    const samples = currentSamples(trace, code, at, rules);
    const span = NEWS2_SMOOTHED.includes(code) ? seconds(rules.smoothingSeconds) : 0;
    const from = newestTime(samples) - Math.max(1, span);
    const value = median(
      samples.slice(samples.findIndex((sample) => sample[0] > from)).map((sample) => sample[1]),
    );
    if (value !== undefined) values[code] = value;
  }
  return values;
}

function sideOf(value: number, { below = -Infinity, above = Infinity }: Limit): Side | undefined {
  if (value < below) return 'LOW';
  return value > above ? 'HIGH' : undefined;
}

/** The limit that the newest sample passes, if any, whether or not that counts yet. */
function passedLimit(
  code: string,
  samples: readonly Sample[],
  limit: Limit,
  rules: Rules,
): Breach | undefined {
  const newest = samples.at(-1);
  const side = newest && sideOf(newest[1], limit);
  if (!newest || !side) return undefined;
  const [time, value] = newest;
  const oldest = time - seconds(rules.carrySeconds);
  const run = samples.slice(
    samples.findLastIndex(([at, was]) => at < oldest || sideOf(was, limit) !== side) + 1,
  );
  const sustained = run.some(([at]) => at < time && time - at >= seconds(rules.sustainSeconds));
  return { code, side, value, limit: (side === 'LOW' ? limit.below : limit.above) ?? value, sustained };
}

function levelOf(parameters: Parameter[], breaches: Breach[], rules: Rules): Level {
  const total = totalOf(parameters);
  if (breaches.some(({ sustained }) => sustained)) return 'CRITICAL';
  if (breaches.length > 0 || total >= rules.news2High) return 'HIGH';
  const single = parameters.some(({ points }) => points >= rules.news2Single);
  return single || total >= rules.news2Medium ? 'MEDIUM' : 'NONE';
}

/** Scores a trace whose newest reading was taken `at`, and to which nothing was added `until`. */
export function scoreTrace(trace: Trace, at: number, until: number, profile: Profile, rules: Rules): Score {
  const parameters = profile.news2 === 'off' ? [] : scoreNews2(news2Values(trace, at, rules), profile.news2);
  const breaches: Breach[] = [];
  let informed = parameters.length > 0;
  let loneAt: number | null = null;
  for (const [code, limit] of Object.entries(profile.limits)) {
    const samples = currentSamples(trace, code, at, rules);
    informed ||= samples.length > 0;
    const breach = passedLimit(code, samples, limit, rules);
    if (!breach) continue;
    const countsAt = newestTime(samples) + seconds(rules.loneSeconds);
    if (breach.sustained || until >= countsAt) breaches.push(breach);
    else loneAt = Math.min(loneAt ?? Infinity, countsAt);
  }
  return { level: levelOf(parameters, breaches, rules), parameters, breaches, informed, loneAt };
}
