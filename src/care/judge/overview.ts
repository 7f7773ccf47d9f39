// How a line's patients are now. The judge tells every instance, about once a second, and stores it now and then
// for those that do not hear.
import { minutes, seconds } from '../../base/clock.ts';
import type { Level, Vital } from '../../base/vocabulary.ts';
import {
  heardAt,
  latestVitals,
  limitsOf,
  news2Of,
  paceOf,
  type Policy,
  profileOf,
  skewOf,
  usualSilence,
} from '../../clinical/index.ts';
import type { Database } from '../../db/database.ts';
import { packText, unpack } from '../../db/packed.ts';
import { prepared } from '../../db/prepared.ts';
import type { Tables } from '../../db/tables.ts';
import type { Engine } from '../../engine/engine.ts';
import type { Chart, WatchedStay } from './chart.ts';

/** An overview costs by the patient, so a large line's come less often. */
const GAP = { least: 900, each: 2, most: seconds(4) };
const FEW_PATIENTS = 50;
const STORED_EVERY = seconds(4);
/** After this long with none on the bus, the store is asked. */
const BUS_PATIENCE = seconds(6);
const MOST_STRANGERS = 200;
const STRANGERS_SHOWN_FOR = minutes(30);

export interface PatientNow {
  stayId: string;
  patientKey: string;
  level: Level;
  vitals: Vital[];
  news2: { score: number; missing: string[] } | null;
  profile: string;
  lastReadingAt: number | null;
  /** When a valid sample last arrived. */
  heardAt: number | null;
  lastAnalysedAt: number | null;
  /** Whether a crisis would ring: vitals are arriving, and limits apply to them. */
  watched: boolean;
  isListedTwice: boolean;
  /** An ADT message began or confirmed the stay. */
  isAdmitted: boolean;
  paceMs: number | null;
}

export interface Overview {
  /** 0 until a judge has written one. */
  at: number;
  patients: PatientNow[];
  /** Keys whose readings are coming while nobody is listed under them. */
  strangers: { patientKey: string; readings: number; lastAt: number }[];
  /** The largest of any patient's clock against ours. */
  skewMs: number;
}

function patientNow(chart: Chart, stay: WatchedStay, policy: Policy): PatientNow {
  const { watch } = stay;
  const vitals = latestVitals(watch);
  const isHeard = policy.now - (heardAt(watch) ?? -Infinity) <= usualSilence(watch, policy);
  return {
    stayId: stay.id,
    patientKey: chart.patientKey,
    level: chart.level,
    vitals,
    news2: news2Of(watch, policy),
    profile: profileOf(watch, policy),
    lastReadingAt: vitals.length > 0 ? Math.max(...vitals.map(({ time }) => time)) : null,
    heardAt: heardAt(watch),
    lastAnalysedAt: stay.answeredAt,
    watched: isHeard && !chart.isFaulty && limitsOf(watch, policy).length > 0,
    isListedTwice: stay.patient.alsoAt !== undefined,
    isAdmitted: stay.patient.admission !== undefined,
    paceMs: paceOf(watch),
  };
}

function overviewOf(charts: Chart[], policy: Policy): Overview {
  const at = policy.now;
  const strangers = charts
    .filter(({ memory }) => at - (memory.strays.newest.at(-1)?.receivedAt ?? 0) <= STRANGERS_SHOWN_FOR)
    .slice(0, MOST_STRANGERS)
    .map(({ patientKey, memory: { strays } }) => ({
      patientKey,
      readings: strays.count,
      lastAt: strays.newest.at(-1)?.receivedAt ?? 0,
    }));
  const patients: PatientNow[] = [];
  let skewMs = 0;
  for (const chart of charts) {
    const stay = chart.stayInCare;
    if (!stay) continue;
    patients.push(patientNow(chart, stay, policy));
    const skew = skewOf(stay.watch);
    if (Math.abs(skew) > Math.abs(skewMs)) skewMs = skew;
  }
  return { at, patients, strangers, skewMs };
}

const channelOf = (line: string): string => `overview:${line}`;

export class Announcer {
  readonly #engine: Pick<Engine, 'db' | 'bus'>;
  readonly #line: string;
  #toldAt = -Infinity;
  #storedAt = -Infinity;

  constructor(engine: Pick<Engine, 'db' | 'bus'>, line: string) {
    this.#engine = engine;
    this.#line = line;
  }

  /** One is best made just after readings have come. A round makes one if that is overdue, or costs next to nothing. */
  async tellIfDue(charts: Map<string, Chart>, policy: Policy, { isRound = false } = {}): Promise<void> {
    const [{ db, bus }, line, at] = [this.#engine, this.#line, policy.now];
    const gap = Math.min(Math.max(GAP.least, GAP.each * charts.size), GAP.most);
    const least = !isRound ? gap : charts.size > FEW_PATIENTS ? gap + seconds(0.5) : 0;
    if (Math.abs(at - this.#toldAt) < least) return;
    this.#toldAt = at;
    const text = JSON.stringify(overviewOf([...charts.values()], policy));
    bus.publish(channelOf(line), text);
    if (bus.healthy() && Math.abs(at - this.#storedAt) < STORED_EVERY) return;
    this.#storedAt = at;
    await storeOverview(db.sql, { line, at, body: packText(text) });
  }
}

const storeOverview = prepared((sql, { line, at, body }: Tables['overview']) =>
  sql.replaceInto('overview').values({ line, at, body }),
);
const selectOther = prepared((sql, { line, at }: { line: string; at: number }) =>
  sql.selectFrom('overview').select('body').where('line', '=', line).where('at', '!=', at),
);

interface Known {
  /** It is parsed when it is first asked for. */
  overview: Overview | Buffer;
  /** By `performance.now()`. */
  heardAt: number;
}

const known = new WeakMap<Database, Map<string, Known>>();

const knownOf = (db: Database, line: string): Known =>
  known
    .getOrInsertComputed(db, () => new Map())
    .getOrInsert(line, { overview: { at: 0, patients: [], strangers: [], skewMs: 0 }, heardAt: -Infinity });

/** Resolves to the way to stop. */
export function hearOverviews({ db, bus }: Pick<Engine, 'db' | 'bus'>, line: string): Promise<() => void> {
  return bus.subscribe(channelOf(line), (overview) =>
    Object.assign(knownOf(db, line), { overview, heardAt: performance.now() }),
  );
}

export async function readOverview({ db }: Pick<Engine, 'db'>, line: string): Promise<Overview> {
  const last = knownOf(db, line);
  if (Buffer.isBuffer(last.overview)) last.overview = JSON.parse(last.overview.toString()) as Overview;
  const { overview, heardAt } = last;
  if (performance.now() - heardAt < BUS_PATIENCE) return overview;
  const [row] = (await selectOther(db.sql, { line, at: overview.at })).rows;
  if (!row) return overview;
  const stored = unpack<Overview>(row.body);
  if (last.heardAt === heardAt) last.overview = stored;
  return stored;
}
