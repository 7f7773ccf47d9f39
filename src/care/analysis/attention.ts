// Whom the AI sees next. It may be able to see each patient only every few minutes, so those who have changed
// take turns with those who have waited longest. The rules judge every reading meanwhile.
import { seconds } from '../../base/clock.ts';
import { atLeast, type Level, rank } from '../../base/vocabulary.ts';
import { type Judgement, movedBy } from '../../clinical/index.ts';
import type { LinePolicy } from '../alerts/policy.ts';
import type { Chart, WatchedStay } from '../judge/chart.ts';
import type { Consequence } from './records.ts';

/** A noisy signal is always on the move, and must not have the AI to itself. */
const LEAST_REST = seconds(20);

export type Levels = Pick<Judgement, 'level' | 'rulesLevel'>;

export interface Want {
  chart: Chart;
  stay: WatchedStay;
  rulesLevel: Level;
  /** Whether the patient has changed since the last look, so that the usual interval is not waited for. */
  urgent: boolean;
  dueAt: number;
  /** How much each moment of waiting counts. */
  weight: number;
}

export class Attention {
  /** Whether it is worth a transaction to see if the analyzer has room. */
  mayAsk = false;
  readonly #wants = new Map<Chart, Want>();
  /** What last rang for each chart, for the record of an analysis by the rules. */
  readonly #rings = new WeakMap<Chart, Consequence>();
  #isFull = false;
  #isUrgentsTurn = true;
  #givenUp = 0;

  consider(chart: Chart, stay: WatchedStay, { level, rulesLevel }: Levels, policy: LinePolicy): void {
    const waitsSince = firstUnseenAt(chart, policy);
    if (waitsSince === null) return;
    const { lastLook } = stay;
    const { now, settings, hasAi } = policy;
    // A level that falls and comes back is a rise again.
    if (lastLook && !atLeast(rulesLevel, lastLook.rulesLevel)) lastLook.rulesLevel = rulesLevel;

    const rested = lastLook ? Math.abs(now - lastLook.at) : Infinity;
    const moved = lastLook && hasAi && rested >= LEAST_REST ? movedBy(lastLook.vitals, stay.watch) : 0;
    const urgent = moved >= 1 || rank(rulesLevel) > rank(lastLook?.rulesLevel ?? 'NONE');
    const interval = seconds(settings.analysisIntervalSeconds);
    if (!urgent && rested < interval) return;

    const dueAt = Math.max(waitsSince, now - rested + interval);
    let want = this.#wants.get(chart);
    if (want?.stay !== stay) {
      this.#wants.set(chart, (want = { chart, stay, rulesLevel, urgent, dueAt: now, weight: 1 }));
      if (hasAi && !this.#isFull) this.mayAsk = true;
    }
    want.rulesLevel = rulesLevel;
    want.urgent ||= urgent;
    want.dueAt = Math.min(want.dueAt, dueAt);
    want.weight = 1 + rank(level) / 2 + Math.min(moved, 2);
  }

  noteAnswer(): void {
    this.#isFull = false;
    this.mayAsk = this.#wants.size > 0;
  }

  beginRound(): void {
    this.#isFull = false;
  }

  get isWanted(): boolean {
    return this.#wants.size > 0;
  }

  /** Takes the next `room` off the list, passing over the stays whose analysis is under way. */
  choose(room: number, underWay: Set<string>, now: number): Want[] {
    const waited = ({ dueAt, weight }: Want): number => (now - dueAt + seconds(1)) * weight;
    for (const { chart, stay } of this.#wants.values())
      if (chart.memory.stay !== stay) this.#wants.delete(chart);
    const routine = [...this.#wants.values()].filter(({ stay }) => room > 0 && !underWay.has(stay.id));
    routine.sort((one, other) => waited(one) - waited(other));
    const urgent = routine.filter((want) => want.urgent).sort((one, other) => one.weight - other.weight);

    const chosen: Want[] = [];
    while (chosen.length < room && routine.length > 0) {
      const first = this.#isUrgentsTurn ? urgent.pop() : undefined;
      const next = first ?? routine.pop();
      if (!next || !this.#wants.delete(next.chart)) continue;
      // Only these pass others in the queue, so that a run of urgent patients cannot keep a request there.
      chosen.push({ ...next, urgent: first !== undefined });
      this.#isUrgentsTurn = !first;
    }
    this.#isFull = chosen.length >= room;
    this.mayAsk = false;
    return chosen;
  }

  /** How long a steady patient now goes between two looks. */
  reviewMs({ now, settings, hasAi }: LinePolicy): number | null {
    if (!hasAi) return null;
    const oldest = this.#wants.values().reduce((least, { dueAt }) => Math.min(least, dueAt), now);
    return seconds(settings.analysisIntervalSeconds) + now - oldest;
  }

  /** Counts a chart's oldest unseen readings as never to be seen, until at most `kept` are left. */
  giveUp({ memory: { stay, unseen } }: Chart, kept: number): void {
    let left = unseen.reduce((sum, { count }) => sum + count, 0);
    if (left > kept) unseen.sort((one, other) => one.oldest - other.oldest);
    while (left > kept) {
      const count = unseen.shift()?.count ?? left;
      left -= count;
      if (stay) this.#givenUp += count;
    }
  }

  forget(chart: Chart): void {
    this.#wants.delete(chart);
    this.giveUp(chart, 0);
  }

  takeGivenUp(): number {
    const count = this.#givenUp;
    this.#givenUp = 0;
    return count;
  }

  noteRings(rings: Map<Chart, Consequence>): void {
    for (const [chart, consequence] of rings) this.#rings.set(chart, consequence);
  }

  takeRing(chart: Chart): Consequence | undefined {
    const ring = this.#rings.get(chart);
    this.#rings.delete(chart);
    return ring;
  }
}

/** When the oldest reading came that is current and that no analysis has taken. */
function firstUnseenAt(chart: Chart, policy: LinePolicy): number | null {
  const from = chart.currentFrom(policy);
  const filed = chart.memory.unseen.find(({ newest }) => newest >= from);
  return filed?.receivedAt ?? chart.unfiled.firstArrival(from) ?? null;
}
