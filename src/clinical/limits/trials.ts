// Step 2. Tests each sample against the limits on its vital. Only a limit that was lately passed has any state.
import { minutes, seconds } from '../../base/clock.ts';
import type { Level } from '../../base/vocabulary.ts';
import type { Sample } from '../admit/signals.ts';
import { type Policy, staleTime } from '../policy.ts';
import { count, shift, startTally, type Tally } from './hold.ts';
import { isPast, type Limit, type VitalLimits } from './limit.ts';
import type { Plan } from './plan.ts';

export interface Trial {
  limit: Limit;
  /** False while it rests on too few samples. */
  begun: boolean;
  /** From when it is a finding, by the clock. */
  since: number | null;
  /** The source's time of the sample that made it one. */
  sinceTime: number;
  /** Of the samples that say otherwise than `begun`. */
  tally: Tally;
  newest: Sample;
  /** When that arrived. */
  heardAt: number;
  staleAt: number;
  /** The mildest value of the last whole stretch past the limit, so that one artefact is no worsening. */
  held: number;
  stretch: { from: number; mildest: number };
}

export interface Trials {
  open: Trial[];
  /** When each finding last ended, by `signOf`. Replaced, never changed. */
  endedAt: Readonly<Record<string, number>>;
}

export const startTrials = (): Trials => ({ open: [], endedAt: {} });

export const signOf = (code: string, level: Level): string => `${level} ${code}`;

/** One sample is enough for HIGH at most. */
export const levelOf = ({ limit, begun }: Trial): Level =>
  limit.level === 'CRITICAL' && !begun ? 'HIGH' : limit.level;

/** What has become a finding stays one, also if the clock is put back. */
export const isFinding = ({ since, heardAt }: Trial, now: number): boolean =>
  since !== null && since <= Math.max(now, heardAt);

function close(trials: Trials, trial: Trial, at: number): void {
  trials.open = trials.open.filter((other) => other !== trial);
  if (!isFinding(trial, at)) return;
  trials.endedAt = { ...trials.endedAt, [signOf(trial.limit.code, levelOf(trial))]: at };
}

function begin(trials: Trials, limit: Limit, sample: Sample): Trial {
  const { value, time, sourceTime } = sample;
  const trial: Trial = {
    limit,
    begun: false,
    since: null,
    sinceTime: sourceTime,
    tally: startTally(),
    newest: sample,
    heardAt: 0,
    staleAt: 0,
    held: value,
    stretch: { from: time, mildest: value },
  };
  trials.open.push(trial);
  return trial;
}

const LONGEST_STRETCH = minutes(1);

function followValue(trial: Trial, { value, time }: Sample, slow: boolean): void {
  const { stretch, limit } = trial;
  stretch.mildest = (limit.side === 'below' ? Math.max : Math.min)(stretch.mildest, value);
  if (!slow && Math.abs(time - stretch.from) < Math.min(limit.hold, LONGEST_STRETCH)) return;
  trial.held = slow || limit.hold === 0 ? value : stretch.mildest;
  trial.stretch = { from: time, mildest: value };
}

function testLimit(trials: Trials, limit: Limit, sample: Sample, at: number, policy: Policy): void {
  const past = isPast(limit, sample.value);
  let trial: Trial | undefined;
  for (const open of trials.open) if (open.limit.id === limit.id) trial = open;
  if (trial && at >= trial.staleAt && !(trial.begun && past)) {
    // If by the source's clock no sample is missing, it is ours that jumped, and the hold goes on.
    const step = sample.sourceTime - trial.newest.sourceTime;
    if (past && step > 0 && step < trial.staleAt - trial.heardAt)
      shift(trial.tally, sample.time - trial.newest.time - step);
    else {
      close(trials, trial, at);
      trial = undefined;
    }
  }
  if (!trial && !past) return;
  trial ??= begin(trials, limit, sample);

  const { continuousSeconds, loneSeconds } = policy.rules;
  const slow = sample.pace >= Math.max(limit.hold, seconds(continuousSeconds));
  const turns = count(trial.tally, past !== trial.begun, sample.time, limit.hold);
  if (isFinding(trial, at)) trial.since = Math.min(trial.since ?? at, at);
  trial.newest = sample;
  trial.heardAt = at;
  trial.staleAt = at + staleTime(sample.pace, policy);
  if (past) followValue(trial, sample, slow);

  if (!past) {
    const over = trial.begun ? turns : isFinding(trial, at) || trial.tally.marks.length === 0;
    if (over || slow) close(trials, trial, at);
    else if (!trial.begun) trial.since = null;
    return;
  }
  if (!isFinding(trial, at)) {
    // A spot measurement among a monitor's samples counts once it is clear that no other follows.
    const unlessFollowed = trial.since ?? at + Math.max(limit.hold, seconds(loneSeconds));
    trial.since = turns || slow ? at : sample.isolated ? unlessFollowed : null;
    trial.sinceTime = sample.sourceTime;
  }
  if (turns) Object.assign(trial, { begun: true, tally: startTally() });
}

/** Nearly every sample is within all its limits, and finds no trial of its vital open. */
export function mayMatter({ open }: Trials, { vital, lowest, highest }: VitalLimits, value: number): boolean {
  if (value < lowest || value > highest) return true;
  for (const { limit } of open) if (limit.vital === vital) return true;
  return false;
}

export function testSample(
  trials: Trials,
  limits: Limit[],
  sample: Sample,
  at: number,
  policy: Policy,
): void {
  for (const limit of limits) testLimit(trials, limit, sample, at, policy);
}

/** Ends the trials of limits that the plan has taken away, or moved clear of the newest sample. */
export function keepToPlan(trials: Trials, plan: Plan, at: number): void {
  for (const trial of trials.open) {
    const limit = plan.limits.find(({ id }) => id === trial.limit.id);
    const stands = limit && (limit.value === trial.limit.value || isPast(limit, trial.newest.value));
    if (stands) trial.limit = limit;
    else close(trials, trial, at);
  }
}
