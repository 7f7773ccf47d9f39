// Readings that are sent to a line, by HL7 or the API: whose they are, the stays that they begin or move, and their
// way into the log.
import { KNOWN_VITALS } from '../../base/vitals.ts';
import type { PatientReading, Reading } from '../../base/vocabulary.ts';
import { appendReadings } from '../../care/log/append.ts';
import { type Revision, revisePatients } from '../../care/stays/revise.ts';
import type { Database } from '../../db/database.ts';
import type { Engine } from '../../engine/engine.ts';
import { Gathering } from './gathering.ts';
import { Repeats } from './repeats.ts';
import { revised } from './revision.ts';
import { Roster } from './roster.ts';
import { bedKey, newPatient, type Place, type Subject } from './subject.ts';

export interface Report {
  subject: Subject;
  readings: Reading[];
}

interface Request extends PromiseWithResolvers<number> {
  reports: Report[];
}

const NEW = { left: null, changedAt: -Infinity };

export const hasVital = ({ values }: Reading): boolean => KNOWN_VITALS.some((code) => code in values);

const intakes = new WeakMap<Database, Map<string, Intake>>();

export const intakeOf = (engine: Engine, line: string): Intake =>
  intakes
    .getOrInsertComputed(engine.db, () => new Map())
    .getOrInsertComputed(line, () => new Intake(engine, line));

export class Intake {
  readonly #engine: Engine;
  readonly #line: string;
  readonly #roster: Roster;
  readonly #repeats = new Repeats();
  readonly #waiting = new Gathering<Request>((requests) => this.#store(requests));

  constructor(engine: Engine, line: string) {
    this.#engine = engine;
    this.#line = line;
    this.#roster = new Roster(engine.db.sql, line);
  }

  /** Resolves, once they are committed, to how many readings were new. */
  take(reports: Report[]): Promise<number> {
    const request = { ...Promise.withResolvers<number>(), reports };
    this.#waiting.add(request);
    return request.promise;
  }

  /** Where the census has this subject, if it knows who they are. */
  async find(subject: Subject): Promise<Place | null> {
    await this.take([]);
    const patient = this.#roster.get(this.#keyOf(subject))?.patient;
    return patient ? { ...patient.location, bedNo: patient.bedNo } : null;
  }

  async #store(requests: Request[]): Promise<void> {
    try {
      const keyed = await this.#identify(requests.map(({ reports }) => reports));
      const readings = keyed.flat();
      const fresh = new Set(
        readings.length > 0 ? (await appendReadings(this.#engine, this.#line, readings)).fresh : [],
      );
      this.#repeats.committed(readings);
      for (const [index, { resolve }] of requests.entries())
        resolve(keyed[index]?.filter((reading) => fresh.has(reading)).length ?? 0);
    } catch (error) {
      for (const { reject } of requests) reject(error);
    }
  }

  /** Gives each reading its patient's key, and has the census ready for it. */
  async #identify(requests: Report[][]): Promise<PatientReading[][]> {
    const now = this.#engine.clock.now();
    await this.#roster.catchUp(now);
    // A list that drops a patient writes no event, so a bed that seems to have two is looked at again.
    const rivals = requests.flat().flatMap(({ subject }) => {
      const occupants = subject.key === null ? this.#roster.occupants(subject.place) : [];
      return occupants.length > 1 ? occupants.map(({ patient }) => patient.key) : [];
    });
    await this.#roster.reload([...new Set(rivals)], now);

    const revisions: Revision[] = [];
    const keyed = requests.map((reports) =>
      reports.flatMap((report) => {
        const patientKey = this.#keyOf(report.subject);
        const revise = this.#revisionFor(patientKey, report, now);
        if (revise) revisions.push({ key: patientKey, revise });
        return report.readings
          .map((reading) => ({ patientKey, ...reading }))
          .filter((reading) => !this.#repeats.has(reading));
      }),
    );
    await revisePatients(this.#engine, this.#line, revisions);
    await this.#roster.reload([...new Set(revisions.map(({ key }) => key))], now);
    return keyed;
  }

  /** Where two may be in a bed, its readings are put on neither. */
  #keyOf({ key, place }: Subject): string {
    if (key !== null) return this.#roster.presentKey(key);
    const [occupant, rival] = this.#roster.occupants(place);
    return occupant && !rival ? occupant.patient.key : bedKey(place);
  }

  #revisionFor(key: string, { subject, readings }: Report, now: number): Revision['revise'] | null {
    const isBed = subject.key === null && key === bedKey(subject.place);
    const hasList = this.#engine.config.lines[this.#line]?.source !== undefined;
    if (readings.length === 0 || (!isBed && (hasList || subject.key === null))) return null;

    const entry = this.#roster.get(key);
    if (entry && revised(entry.patient, subject, entry, now) === entry.patient) return null;
    // A monitor at an empty bed may still tell of its battery.
    if (!entry && isBed && !readings.some(hasVital)) return null;
    if (!entry && readings.every(({ time }) => this.#roster.hasJustEnded(key, time, now))) return null;
    return (patient) => (patient ? revised(patient, subject, entry ?? NEW, now) : newPatient(key, subject));
  }
}
