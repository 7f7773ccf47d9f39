// Step 3. What counts against a patient now: the limits that have begun, and what the AI or another line says.
import { hours, seconds } from '../base/clock.ts';
import {
  atLeast,
  type Conclusion,
  type Finding,
  type Level,
  type Location,
  rank,
  type Vital,
} from '../base/vocabulary.ts';
import { type News2, scoreNews2 } from './admit/news2.ts';
import { paceOfSignal, type Signal } from './admit/signals.ts';
import type { Limit } from './limits/limit.ts';
import type { Plan } from './limits/plan.ts';
import { isFinding, levelOf, signOf, type Trial } from './limits/trials.ts';
import { type Policy, staleTime } from './policy.ts';
import { type Trouble, troublesOf } from './troubles.ts';
import { type Listing, planFor, presentWatch, type Watch } from './watch.ts';

interface Common extends Finding {
  /** Its code and level, by which an alert remembers it. */
  sign: string;
  level: Level;
  /** Nothing has confirmed it for so long that it can keep an alert, but start none. */
  stale: boolean;
}

export interface LimitFinding extends Common {
  by: 'RULES';
  limit: Limit;
  value: number;
  /** The value that it has kept up for a while. */
  held: number;
  time: number;
  pace: number;
  /** About when it first showed, by the clock. */
  onsetAt: number;
}

export type JudgedFinding = LimitFinding | (Common & { by: 'AI' | 'HAND_OVER' });

export interface Heard extends Vital {
  heardAt: number;
  pace: number;
}

/** A snapshot: later readings leave it as it is. */
export class Judgement {
  level: Level = 'NONE';
  /** With the rules' MEDIUM, whether or not that counts yet. */
  rulesLevel: Level = 'NONE';
  /** Worst first. */
  readonly findings: JudgedFinding[] = [];
  /** The rules' own, worst first, whether or not they count yet. */
  readonly ofRules: LimitFinding[] = [];
  readonly troubles: Trouble[];
  readonly plan: Plan;
  readonly listing: Listing;
  readonly news2: News2 | null;
  readonly answer: Watch['answer'];
  readonly handOver: Watch['handOver'];
  readonly endedAt: Watch['trials']['endedAt'];
  readonly leftAt: number | null;
  readonly newestAt: number | null;
  readonly heardAt: number | null;
  readonly pace: number;
  readonly heard: Heard[];

  constructor(watch: Watch, policy: Policy) {
    const { signals } = watch;
    this.plan = planFor(watch, policy);
    this.troubles = troublesOf(watch, this.plan, policy);
    this.listing = watch.listing;
    this.news2 = scoreNews2(signals, this.plan.news2, policy.rules);
    this.answer = watch.answer;
    this.handOver = watch.handOver;
    this.endedAt = watch.trials.endedAt;
    this.leftAt = watch.left?.at ?? null;
    this.newestAt = signals.newestAt;
    this.heardAt = signals.heardAt;
    this.pace = signals.pace ?? policy.linePace ?? 0;
    this.heard = [];
    for (const code in signals.byCode) {
      const signal = signals.byCode[code] as Signal;
      const { value, time, heardAt, text, setAside } = signal;
      if (text === null && !setAside)
        this.heard.push({ code, value, time, heardAt, pace: paceOfSignal(signal, signals, policy) });
    }
  }

  /** The same, of the patient as listed in another place. */
  at(location: Location): Judgement {
    return Object.create(this, { listing: { value: { ...this.listing, location } } }) as Judgement;
  }

  get profile(): string {
    return this.plan.profile;
  }

  get vitals(): Vital[] {
    return this.heard.map(({ code, value, time }) => ({ code, value, time }));
  }
}

/** A busy AI may take this long to come round to a patient again. */
const ANSWER_LASTS = hours(1);

export const answerStaleAt = (at: number, pace: number, policy: Policy): number =>
  at + Math.max(staleTime(pace, policy), ANSWER_LASTS);

/** The rules' MEDIUM gives way to an AI that has seen those readings, or can be expected to in a moment. */
function yieldsToAi({ since, sinceTime }: Trial, { answer, pace }: Judgement, policy: Policy): boolean {
  if (!policy.hasAi || policy.aiDown) return false;
  if (answer && answer.through >= sinceTime) return policy.now < answerStaleAt(answer.at, pace, policy);
  return policy.now < (since ?? 0) + seconds(policy.settings.fallbackSeconds);
}

function findingOf(trial: Trial, level: Level, { now }: Policy): LimitFinding {
  const { limit, held, since, staleAt, newest } = trial;
  const { value, text, sourceTime: time, pace } = newest;
  const [{ code, hold }, stale] = [limit, now >= staleAt];
  const onsetAt = (since ?? now) - (pace < hold ? hold : 0);
  return {
    by: 'RULES',
    sign: signOf(code, level),
    code,
    text,
    level,
    stale,
    limit,
    value,
    held,
    time,
    pace,
    onsetAt,
  };
}

/** An answer with no finding counts as one whose code is its level. */
function findingsIn(
  said: Pick<Conclusion, 'level' | 'findings'>,
  by: 'AI' | 'HAND_OVER',
  level: Level,
  stale: boolean,
): JudgedFinding[] {
  if (said.level === 'NONE') return [];
  const findings = said.findings.length > 0 ? said.findings : [{ code: said.level, text: null }];
  return findings.map(({ code, text }) => ({ by, sign: signOf(code, level), code, text, level, stale }));
}

const worstFirst = (a: Common, b: Common): number =>
  rank(b.level) - rank(a.level) || Number(a.stale) - Number(b.stale);

/** As it would be had this been the AI's newest answer. The watch is left as it was. */
export function judgeWith(watch: Watch, answer: Watch['answer'], policy: Policy): Judgement {
  const own = watch.answer;
  try {
    return judge(Object.assign(watch, { answer }), policy);
  } finally {
    watch.answer = own;
  }
}

const hasNoFinding = ({ trials, handOver, answer }: Watch): boolean =>
  trials.open.length === 0 && !handOver && (answer?.conclusion.level ?? 'NONE') === 'NONE';

/** Most patients, most of the time: a judgement would have no finding, and no trouble that opens an alert. */
export function isCalm(stored: Watch, policy: Policy): boolean {
  const watch = presentWatch(stored, policy);
  return (
    hasNoFinding(watch) &&
    troublesOf(watch, planFor(watch, policy), policy).every(({ level }) => level === 'NONE')
  );
}

export function judge(stored: Watch, policy: Policy): Judgement {
  const watch = presentWatch(stored, policy);
  const judgement = new Judgement(watch, policy);
  const { answer, handOver, left } = watch;
  if (hasNoFinding(watch)) return judgement;

  const found: JudgedFinding[] = [];
  for (const trial of watch.trials.open) {
    if (!isFinding(trial, policy.now)) continue;
    const level = levelOf(trial);
    const finding = findingOf(trial, level, policy);
    if (!finding.stale) judgement.ofRules.push(finding);
    if (atLeast(level, 'HIGH') || !yieldsToAi(trial, judgement, policy)) found.push(finding);
  }
  if (answer) {
    const stale = policy.now >= answerStaleAt(answer.at, judgement.pace, policy);
    const { conclusion } = answer;
    found.push(...findingsIn(conclusion, 'AI', judgement.plan.quiet ? 'LOW' : conclusion.level, stale));
  }
  if (handOver) {
    const stale = policy.now >= answerStaleAt(handOver.at, judgement.pace, policy);
    found.push(...findingsIn(handOver.content, 'HAND_OVER', handOver.content.level, stale));
  }

  judgement.rulesLevel = judgement.ofRules.sort(worstFirst)[0]?.level ?? 'NONE';
  for (const finding of found.sort(worstFirst)) {
    // The last readings of a patient who has left count only if they are serious, and worse than was known.
    if (left && (!atLeast(finding.level, 'HIGH') || atLeast(left.level, finding.level))) continue;
    if (judgement.findings.some(({ sign }) => sign === finding.sign)) continue;
    judgement.findings.push(finding);
    if (!finding.stale && judgement.level === 'NONE') judgement.level = finding.level;
  }
  return judgement;
}
