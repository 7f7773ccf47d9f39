// This instance's copy of a line's census, so that a message costs no query of its own.
import { batchesOf } from '../../base/batches.ts';
import { minutes } from '../../base/clock.ts';
import type { ListedPatient } from '../../base/vocabulary.ts';
import { prepared } from '../../db/prepared.ts';
import type { Sql } from '../../db/tables.ts';
import { bedKey, type Place, placeOf, placesAgree, spotOf } from './subject.ts';

export interface Entry {
  patient: ListedPatient;
  inDoubt: boolean;
  /** Where they were before their last move, and when this instance learned of it. */
  left: Place | null;
  changedAt: number;
}

const KEYS_PER_QUERY = 500;
/** Readings from before a discharge may still be on their way for this long. */
const JUST_ENDED = minutes(1);

const selectEvents = prepared((sql, { line, after }: { line: string; after: number }) =>
  sql.selectFrom('stay_event').select(['id', 'patientKey']).where('line', '=', line).where('id', '>', after),
);

export class Roster {
  readonly #sql: Sql;
  readonly #line: string;
  readonly #inCare = new Map<string, Entry>();
  readonly #endedAt = new Map<string, number>();
  #mergedKeys = new Map<string, string>();
  #lastEventId: number | null = null;
  #index: { bySpot: Map<string, Entry[]>; hasOneWard: boolean } | null = null;

  constructor(sql: Sql, line: string) {
    this.#sql = sql;
    this.#line = line;
  }

  /** Learns of every admission, move and discharge that any instance has committed. */
  async catchUp(now: number): Promise<void> {
    if (this.#lastEventId === null) {
      const events = this.#sql.selectFrom('stay_event').where('line', '=', this.#line);
      const newest = await events.select(({ fn }) => fn.max('id').as('id')).executeTakeFirst();
      await this.#load(null, now);
      this.#lastEventId = Number(newest?.id ?? 0);
      return;
    }
    // A line's events are written under its lock, so their ids rise in commit order.
    const news = (await selectEvents(this.#sql, { line: this.#line, after: this.#lastEventId })).rows;
    await this.reload([...new Set(news.map(({ patientKey }) => patientKey))], now);
    this.#lastEventId = news.reduce((last, { id }) => Math.max(last, Number(id)), this.#lastEventId);
  }

  async reload(keys: string[], now: number): Promise<void> {
    for (const batch of batchesOf(keys, KEYS_PER_QUERY)) await this.#load(batch, now);
  }

  /** The key that their stay is under now. */
  presentKey(key: string): string {
    return this.#mergedKeys.get(key) ?? key;
  }

  get(key: string): Entry | undefined {
    return this.#inCare.get(key);
  }

  hasJustEnded(key: string, readingTime: number, now: number): boolean {
    const endedAt = this.#endedAt.get(key) ?? -Infinity;
    return now - endedAt < JUST_ENDED && readingTime <= endedAt;
  }

  /** Everyone whom the census may mean by this bed or room, but for the stay that is named after it. */
  occupants(place: Place): Entry[] {
    this.#index ??= this.#indexed();
    const { bySpot, hasOneWard } = this.#index;
    const here = (bySpot.get(spotOf(place) ?? '') ?? []).filter(({ patient }) => {
      const own = placeOf(patient);
      // Every ward has a bed 2.
      const inWard = hasOneWard || own.wardCode === place.wardCode;
      return inWard && placesAgree(own, place) && patient.key !== bedKey(own);
    });
    const listed = here.filter(({ inDoubt }) => !inDoubt);
    return listed.length > 0 ? listed : here;
  }

  #indexed(): { bySpot: Map<string, Entry[]>; hasOneWard: boolean } {
    const bySpot = new Map<string, Entry[]>();
    const wards = new Set<string | null>();
    for (const entry of this.#inCare.values()) {
      const { wardCode, roomId, bedNo } = placeOf(entry.patient);
      wards.add(wardCode);
      for (const spot of new Set([roomId, bedNo]))
        if (spot !== null) bySpot.getOrInsert(spot, []).push(entry);
    }
    wards.delete(null);
    return { bySpot, hasOneWard: wards.size <= 1 };
  }

  /** Null is everyone in care. */
  async #load(keys: string[] | null, now: number): Promise<void> {
    const stays = this.#sql.selectFrom('stay').where('line', '=', this.#line);
    const rows = await stays
      .select(['patientKey', 'patient', 'doubt', 'endedAt'])
      .where((where) => (keys ? where('patientKey', 'in', keys) : where('endedAt', 'is', null)))
      .execute();
    const merged = await stays
      .select(['patientKey', 'mergedInto'])
      .where('mergedInto', 'is not', null)
      .execute();
    this.#mergedKeys = new Map(
      merged.map(({ patientKey, mergedInto }) => [patientKey, mergedInto ?? patientKey]),
    );
    this.#index = null;

    const gone = new Set(keys);
    for (const { patientKey, patient, doubt, endedAt } of rows) {
      if (endedAt === null) {
        gone.delete(patientKey);
        this.#note(JSON.parse(patient) as ListedPatient, doubt !== null, now);
      } else if (now - endedAt < JUST_ENDED) this.#endedAt.set(patientKey, endedAt);
    }
    for (const key of gone) this.#inCare.delete(key);
    for (const [key, endedAt] of this.#endedAt) if (now - endedAt >= JUST_ENDED) this.#endedAt.delete(key);
  }

  #note(patient: ListedPatient, inDoubt: boolean, now: number): void {
    const before = this.#inCare.get(patient.key);
    const entry = { left: null, changedAt: -Infinity, ...before, patient, inDoubt };
    if (before && JSON.stringify(before.patient) !== JSON.stringify(patient)) {
      entry.changedAt = now;
      if (!placesAgree(placeOf(before.patient), placeOf(patient))) entry.left = placeOf(before.patient);
    }
    this.#inCare.set(patient.key, entry);
  }
}
