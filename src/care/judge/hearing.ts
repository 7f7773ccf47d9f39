// Whose silence is their own. While the source is down or a whole ward is quiet, the fault is one, and not each patient's.
import { readLastHeard } from '../../access/coverage.ts';
import { minutes, seconds } from '../../base/clock.ts';
import { heardAt, paceOf, type Policy, usualSilence } from '../../clinical/index.ts';
import type { PlaceTrouble } from '../../db/entities/lane.ts';
import type { Sql } from '../../db/tables.ts';
import type { Trouble } from '../alerts/places.ts';
import type { WatchedStay } from './chart.ts';

/** Fewer patients than this may well lose their sensors at one time. */
const FEWEST_FOR_A_WARD = 3;
const SLOWEST_MONITOR = minutes(2);
const UNLISTED_FOR = minutes(5);
const BED_TAKEN_FOR = seconds(10);

/** A ward's monitored patients, and those who are charted by hand, fall silent apart. */
const groupOf = ({ patient, watch }: WatchedStay): string =>
  `${(paceOf(watch) ?? Infinity) < SLOWEST_MONITOR} ${patient.location.wardCode}`;

export class Hearing {
  /** Since when the source has been heard without a break. */
  lineSince: number | null = null;
  /** When each group was last silent as a whole. Null while it is. */
  readonly #groups = new Map<string, number | null>();

  /** From when this stay's silence counts. Null while it does not. */
  since(stay: WatchedStay): number | null {
    if (this.lineSince === null || stay.doubt) return null;
    const group = this.#groups.size > 0 ? this.#groups.get(groupOf(stay)) : undefined;
    return group === null ? null : Math.max(this.lineSince, group ?? 0);
  }

  /** Whether a patient whom the list lacks has also stopped sending readings. */
  hasLeft({ doubt, listedAt, watch }: WatchedStay, now: number): boolean {
    if (doubt === null || this.lineSince === null) return false;
    const threeGaps = Math.max(BED_TAKEN_FOR, 3 * (paceOf(watch) ?? 0));
    const patience = doubt === 'BED_TAKEN' ? Math.min(threeGaps, UNLISTED_FOR) : UNLISTED_FOR;
    return now - Math.max(listedAt, heardAt(watch) ?? 0, this.lineSince) >= patience;
  }

  /** Returns the wards that have been silent for long enough to ring. */
  async update(
    sql: Sql,
    line: string,
    {
      stays,
      sourceIsHeard,
      troubles,
    }: { stays: WatchedStay[]; sourceIsHeard: boolean; troubles: PlaceTrouble[] },
    policy: Policy,
  ): Promise<Trouble[]> {
    this.lineSince = sourceIsHeard ? (this.lineSince ?? policy.now) : null;
    // A ward that has rung as silent stays so until it is heard, through an outage or a takeover too.
    const known = new Set(
      troubles.filter(({ code }) => code === 'WARD_SILENT').map(({ wardCode }) => wardCode),
    );
    const listenedSince = (wardCode: string | null): number =>
      known.has(wardCode) ? 0 : (this.lineSince ?? policy.now);
    /** 1 is the silence that raises a patient's own alert. */
    const silenceOf = ({ watch, listedAt, patient }: WatchedStay): number =>
      (policy.now - Math.max(heardAt(watch) ?? listedAt, listenedSince(patient.location.wardCode))) /
      usualSilence(watch, policy);

    const placed = stays.filter(({ doubt, patient }) => !doubt && patient.location.wardCode !== null);
    const isQuiet = (stay: WatchedStay): boolean => silenceOf(stay) > 0.5;
    let silent = [...Map.groupBy(placed.some(isQuiet) ? placed : [], groupOf)].filter(
      ([, group]) => group.length >= FEWEST_FOR_A_WARD && group.every(isQuiet),
    );
    if (silent.length > 0) {
      // A room's terminal does not hear an alert of its ward, so a ward that has no other keeps an alert for each room.
      const lastHeard = await readLastHeard(sql, line);
      const reaches = ({ patient: { location } }: WatchedStay): boolean =>
        lastHeard({ ...location, roomId: null }) !== null || lastHeard(location) === null;
      silent = silent.filter(([, group]) => group.every(reaches));
    }

    for (const [name, since] of this.#groups) this.#groups.set(name, since ?? policy.now);
    for (const [name] of silent) this.#groups.set(name, null);
    const overdue = silent.flatMap(([, group]) => group.find((stay) => silenceOf(stay) >= 1) ?? []);
    const wards = new Set(overdue.map(({ patient }) => patient.location.wardCode));
    return [...wards].map((wardCode) => ({ code: 'WARD_SILENT', wardCode, roomId: null }));
  }
}
