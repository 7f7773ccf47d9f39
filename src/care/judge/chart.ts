// All that the judge knows of one patient key. It follows from the log alone, so a replay builds it again.
import { crc32 } from 'node:zlib';
import { minutes, seconds } from '../../base/clock.ts';
import type { Level, ListedPatient, Reading, Vital } from '../../base/vocabulary.ts';
import {
  type Episode,
  type Listing,
  newestAt,
  paceOfReadings,
  startWatch,
  take,
  takeReading,
  type Watch,
} from '../../clinical/index.ts';
import { ReadingList } from '../../db/reading-list.ts';
import { PATIENCE } from '../../notices/status/source.ts';
import type { LinePolicy } from '../alerts/policy.ts';
import type { Answer, ReceivedReading, StayNews } from '../log/batch.ts';
import type { ChunkRef } from '../log/chunks.ts';
import { listingOf } from '../stays/changes.ts';
import { startTrial, takeChallengersAnswer, type Trial } from '../trial/arms.ts';

/** A monitor often starts before the list has its patient. So many of its last readings count once it does. */
const MOST_EARLY_READINGS = 30;
const EARLY_FOR = minutes(30);

/** An outage kept it back. Its patient may have come and gone while the list was not read. */
const wasHeldUp = ({ time, receivedAt }: ReceivedReading, { listeningSince }: LinePolicy): boolean =>
  receivedAt <= (listeningSince ?? Infinity) && Math.abs(receivedAt - time) > PATIENCE;

export interface WatchedStay {
  id: string;
  patient: ListedPatient;
  doubt: Listing['doubt'];
  /** When the patient list last said anything new of them. */
  listedAt: number;
  endedAt: number | null;
  watch: Watch;
  /** How the patient was when an analysis was last asked for. */
  lastLook: { at: number; vitals: Vital[]; rulesLevel: Level; pipelineId?: string } | null;
  answeredAt: number | null;
  trial: Trial;
  /** When the last stay under this key ended. What came until then may be another patient's. */
  succeedsAt?: number;
}

/** The part of a chart that a checkpoint holds. */
export interface Memory {
  stay: WatchedStay | null;
  /** The readings that have come while nobody was in care under this key. */
  strays: { count: number; newest: ReceivedReading[] };
  /** Filed readings that no analysis has taken yet. */
  unseen: ChunkRef[];
  /** The last late stretch that was listed for review. */
  reviewed: { level: Level; through: number } | null;
}

export class Chart {
  readonly patientKey: string;
  readonly memory: Memory;
  /** Its own number, by which work that every chart needs is spread over time. */
  readonly lot: number;
  /** The batch that its checkpoint is of. */
  filedSeq: number;
  /** The first batch that changed it since. Null if none has. */
  changed: { seq: number; at: number } | null = null;
  unfiled = new ReadingList();
  /** Those of `unfiled` that came too late to change an alert. */
  late: ReceivedReading[] = [];
  lateAtLastRound = 0;
  /** As it was last judged. */
  level: Level = 'NONE';
  /** A reading has had it judged since the last round. */
  isFresh = false;
  /** The stay's unresolved alerts, as last seen. A decision reads them again. */
  alerts: Episode[] = [];
  /** Judging it has thrown, so nobody may take its silence for calm. */
  isFaulty = false;

  constructor(patientKey: string, filedSeq = 0, memory?: Memory) {
    this.patientKey = patientKey;
    this.lot = crc32(patientKey);
    this.filedSeq = filedSeq;
    this.memory = memory ?? { stay: null, strays: { count: 0, newest: [] }, unseen: [], reviewed: null };
  }

  get stayInCare(): WatchedStay | null {
    const { stay } = this.memory;
    return stay?.endedAt === null ? stay : null;
  }

  takeReading(reading: Reading, receivedAt: number, policy: LinePolicy): void {
    this.unfiled.push(reading, receivedAt);
    const stay = this.stayInCare;
    if (stay && takeReading(stay.watch, reading, receivedAt, policy)) return;
    const received = { time: reading.time, values: reading.values, texts: reading.texts, receivedAt };
    if (stay) return void this.late.push(received);
    if (!this.memory.stay && wasHeldUp(received, policy)) this.late.push(received);
    const { strays } = this.memory;
    strays.count++;
    if (strays.newest.push(received) > MOST_EARLY_READINGS) strays.newest.shift();
  }

  /** Returns whether it counted. */
  takeNews(news: StayNews, at: number, policy: LinePolicy): boolean {
    if (news.type === 'listed' && this.memory.stay?.id !== news.stayId) this.#admit(news, at, policy);
    const { stay } = this.memory;
    if (stay?.id !== news.stayId) return false;
    if (news.type === 'alertsChanged') return true;
    if (news.type === 'challenged') return takeChallengersAnswer(stay.trial, { ...news, at });
    if (news.type === 'answered') return this.#takeAnswer(stay, news, at, policy);
    if (news.type === 'listed') {
      Object.assign(stay, { patient: news.patient, doubt: news.doubt, listedAt: at });
      return take(stay.watch, { type: 'listed', listing: listingOf(news.patient, news.doubt) }, at, policy);
    }
    if (news.type === 'ended') stay.endedAt = at;
    return take(stay.watch, news, at, policy);
  }

  /** Readings from this source time on are current, and an analysis of them can ring. */
  currentFrom({ settings }: LinePolicy): number {
    const { stay } = this.memory;
    return ((stay && newestAt(stay.watch)) ?? 0) - seconds(settings.windowSeconds);
  }

  #takeAnswer(stay: WatchedStay, { conclusion, through }: Answer, at: number, policy: LinePolicy): boolean {
    if (through < this.currentFrom(policy)) return false;
    stay.answeredAt = at;
    return take(stay.watch, { type: 'answered', conclusion, through }, at, policy);
  }

  #admit({ stayId, patient, doubt }: StayNews & { type: 'listed' }, at: number, ofLine: LinePolicy): void {
    const watch = startWatch(listingOf(patient, doubt), at);
    const unasked = { lastLook: null, answeredAt: null, trial: startTrial() };
    const succeedsAt = this.memory.stay?.endedAt ?? undefined;
    this.memory.unseen = this.memory.unseen.filter(({ receivedAt }) => receivedAt > (succeedsAt ?? 0));
    const { newest } = this.memory.strays;
    this.late = this.memory.stay ? [] : this.late.filter((reading) => !newest.includes(reading));
    this.memory.stay = {
      succeedsAt,
      id: stayId,
      patient,
      doubt,
      listedAt: at,
      endedAt: null,
      watch,
      ...unasked,
    };
    this.alerts = [];
    const policy = { ...ofLine, linePace: paceOfReadings(newest) ?? ofLine.linePace };
    for (const reading of newest) {
      const counts =
        at - reading.receivedAt <= EARLY_FOR && takeReading(watch, reading, reading.receivedAt, policy);
      if (!counts) this.late.push(reading);
    }
    this.memory.strays = { count: 0, newest: [] };
  }
}
