// What the rules alone, the live AI and a challenger would each have rung. They share the stay's samples, and differ
// in whose answer counts. Each ring is taken as acknowledged at once, so that real staff favour none of them.
import { crc32 } from 'node:zlib';
import type { Insertable } from 'kysely';
import { hours, minutes, seconds } from '../../base/clock.ts';
import {
  act,
  after,
  type Change,
  type Episode,
  follow,
  isCalm,
  judgeWith,
  news2Of,
  type Policy,
  type Watch,
} from '../../clinical/index.ts';
import type { LineConfig } from '../../config/load.ts';
import { type Arm, ARMS, type WouldBeNotice } from '../../db/entities/trial.ts';
import type { Tables } from '../../db/tables.ts';

const STEP = seconds(5);
const REORDERING = minutes(10);
export const LONGEST_BETWEEN_ENTRIES = hours(1);

/** One stay's part in the comparison. */
export interface Trial {
  challengersAnswer: Watch['answer'];
  alerts: Partial<Record<Arm, Episode[]>>;
  steppedAt: number;
  enteredAt: number;
}

export type NewEntry = Insertable<Tables['trial_entry']>;

export const startTrial = (): Trial => ({ challengersAnswer: null, alerts: {}, steppedAt: 0, enteredAt: 0 });

/** By stay, since an AI that sees half of a patient's course cannot be judged on it. */
export const isChallenged = ({ challenger }: LineConfig, stayId: string): boolean =>
  challenger !== undefined && crc32(stayId) / 2 ** 32 < challenger.share;

export function takeChallengersAnswer(
  trial: Trial,
  { conclusion, through, at }: NonNullable<Watch['answer']>,
): boolean {
  const last = trial.challengersAnswer;
  // Calls that were made together may end in either order. Much later, an older time is that of a clock set back.
  if (last && through < last.through && at - last.at < REORDERING) return false;
  Object.assign(trial, { challengersAnswer: { conclusion, through, at }, steppedAt: 0 });
  return true;
}

export const isTrialDue = ({ steppedAt }: Trial, now: number): boolean => Math.abs(now - steppedAt) >= STEP;

/** Returns the entry to store, if there is anything to tell or the last one is old. */
export function stepTrial(
  line: { name: string; config: LineConfig },
  { id, watch, trial, endedAt }: { id: string; watch: Watch; trial: Trial; endedAt: number | null },
  given: Policy,
): NewEntry | null {
  const runs = { CHALLENGER: isChallenged(line.config, id), LIVE_AI: given.hasAi, RULES: true };
  const answers = { CHALLENGER: trial.challengersAnswer, LIVE_AI: watch.answer, RULES: null };
  const told: Partial<Record<Arm, WouldBeNotice[]>> = {};
  let isNews = endedAt === null && Math.abs(given.now - trial.enteredAt) >= LONGEST_BETWEEN_ENTRIES;
  trial.steppedAt = given.now;

  const arms = ARMS.filter((each) => runs[each]);
  const isAtRest = (arm: Arm): boolean =>
    trial.alerts[arm]?.length === 0 && (answers[arm]?.conclusion.level ?? 'NONE') === 'NONE';
  if (!isNews && arms.every(isAtRest) && isCalm(watch, given)) return null;

  for (const arm of arms) {
    const policy = {
      ...given,
      hasAi: arm !== 'RULES',
      aiDown: arm === 'LIVE_AI' && given.aiDown,
      inShadow: never,
    };
    const before = trial.alerts[arm];
    const changes = follow(before ?? [], judgeWith(watch, answers[arm], policy), policy);
    const alerts = after(before ?? [], changes);
    const acknowledge = (alert: Episode): Change[] =>
      alert.state === 'OPEN' ? act(alert, { type: 'acknowledge' }, policy) : [];
    trial.alerts[arm] = after(alerts, alerts.flatMap(acknowledge));
    const notices = changes.filter(
      ({ rings, reason, event }) => rings || reason === 'CALMED' || event === 'RESOLVED',
    );
    told[arm] = notices.map(({ event, rings, episode: { kind, level } }) => ({ kind, event, level, rings }));
    isNews ||= notices.length > 0 || !before;
  }
  if (!isNews) return null;
  trial.enteredAt = given.now;
  const news2 = news2Of(watch, given)?.score ?? null;
  return { line: line.name, stayId: id, at: given.now, news2, told: JSON.stringify(told) };
}

const never = (): boolean => false;
