// Runs one recording through the server's own decisions. Each reading arrives at the time that it bears.
import type { ListedPatient, Reading } from '../../base/vocabulary.ts';
import {
  act,
  after,
  type Change,
  type Episode,
  follow,
  isCalm,
  judge,
  type Policy,
  type Rules,
  startWatch,
  takeReading,
  wakeAt,
  type Watch,
} from '../../clinical/index.ts';
import type { Settings } from '../../config/settings.ts';
import type { Told } from '../comparison/cases.ts';
import type { Recording } from '../recordings/recording.ts';
import type { Asker } from './asker.ts';

/** One way of alerting to try. */
export interface Variant {
  name: string;
  settings: Settings;
  rules: Rules;
  /** An AI beside the rules. */
  asker?: Asker;
}

type Subject = Pick<Recording, 'patient' | 'age' | 'profile' | 'start' | 'pace'>;

export const patientOf = ({ patient, age, profile }: Subject): ListedPatient => ({
  key: patient,
  name: null,
  bedNo: null,
  location: { wardCode: 'backtest', roomId: null, deptCode: null },
  age,
  profile,
  personKey: null,
  recipientIds: [],
  context: {},
});

/** The server looks at each stay this often, whether or not a reading has come. */
const ROUND = 1000;

export class Replay {
  readonly notices: Told[] = [];
  readonly watch: Watch;
  readonly policy: Policy & { settings: Settings };
  readonly #acknowledgeAfter: number;
  #alerts: Episode[] = [];
  #acknowledgeAt = Infinity;

  /** Staff acknowledge a clinical alert `acknowledgeAfter` milliseconds after it rings. */
  constructor(recording: Subject, { settings, rules, asker }: Variant, acknowledgeAfter: number) {
    const { start, pace, age, profile } = recording;
    let ids = 0;
    const { location } = patientOf(recording);
    this.watch = startWatch({ location, age, profile, label: '', doubt: null }, start);
    this.policy = {
      now: start,
      settings,
      rules,
      locale: 'en',
      hasAi: asker !== undefined,
      aiDown: false,
      listeningSince: start,
      linePace: pace,
      inShadow: () => false,
      newId: () => String(++ids),
    };
    this.#acknowledgeAfter = acknowledgeAfter;
  }

  /** Lets time pass, up to but not including this moment. */
  passUntil(time: number): void {
    const { policy } = this;
    for (;;) {
      const wake = time - policy.now > ROUND ? wakeAt(this.watch, this.#alerts, policy) : null;
      const next = Math.min(wake ?? Infinity, this.#acknowledgeAt);
      if (next >= time) break;
      policy.now = next;
      if (next === this.#acknowledgeAt) this.#acknowledge();
      this.decide();
    }
    policy.now = time;
  }

  read(reading: Reading): void {
    this.passUntil(reading.time);
    takeReading(this.watch, reading, reading.time, this.policy);
    this.decide();
  }

  decide(): void {
    const { watch, policy } = this;
    if (this.#alerts.length === 0 && isCalm(watch, policy)) return;
    const changes = follow(this.#alerts, judge(watch, policy), policy);
    if (changes.length > 0) this.#record(changes);
  }

  #acknowledge(): void {
    const clinical = this.#alerts.filter(({ kind }) => kind === 'CLINICAL');
    this.#record(clinical.flatMap((alert) => act(alert, { type: 'acknowledge' }, this.policy)));
  }

  #record(changes: Change[]): void {
    const at = this.policy.now;
    for (const { event, rings, episode } of changes)
      this.notices.push({ at, kind: episode.kind, event, level: episode.level, rings });
    this.#alerts = after(this.#alerts, changes);
    const isOpen = this.#alerts.some(({ kind, state }) => kind === 'CLINICAL' && state === 'OPEN');
    this.#acknowledgeAt = isOpen ? Math.min(this.#acknowledgeAt, at + this.#acknowledgeAfter) : Infinity;
  }
}
