import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { allNotices, readAfter, readBounds, readUnresolved } from '../alerts/notice-store.ts';
import type { Sql } from '../db/tables.ts';
import { type Entry, entryOf } from './entry.ts';

/** A reconnect from no further back than this is served from memory. */
export const RING_SIZE = 4000;
const REPAIR_PAGE = 500;
/** The bus has nothing more to bring once it has been quiet for this long. */
const QUIET_MS = 10;
/** A write to a socket costs more than what it carries. So after a busy batch, the next gathers while news flows. */
const GATHERING = { timesTheWork: 8, mostMs: 150 };

export interface MirrorListener {
  /** The head has moved over these, without a gap. */
  advanced(entries: Entry[]): void;
  /** The log is no longer the one that was followed, as after a restored backup. */
  replaced(): void;
  /** A notice came before an earlier one, which may be lost. */
  gap(): void;
}

/** This process's copy of the end of a line's notice log, and of the alerts that terminals show at its head. */
export class Mirror {
  head = 0;
  /** A feed resumes from here or later. An earlier cursor gets a snapshot. */
  oldestCursor = 0;
  /** Each alert's newest notice, oldest first. */
  readonly shown = new Map<string, Entry>();

  readonly #sql: Sql;
  readonly #line: string;
  readonly #listener: MirrorListener;
  readonly #early = new Map<number, Entry>();
  #ring: Entry[] = [];
  #state: 'empty' | 'following' | 'stale' = 'empty';
  #newestHeard = 0;
  #gathering = false;
  #gatherUntil = 0;

  constructor(sql: Sql, line: string, listener: MirrorListener) {
    this.#sql = sql;
    this.#line = line;
    this.#listener = listener;
  }

  /** Takes news in any order, any number of times. What comes within one turn goes out as one batch. */
  hear(entry: Entry): void {
    this.#take(entry);
    if (!this.#gathering) void this.#gather();
  }

  /** Reads what the bus has not brought. Never run two at once. */
  async sync(): Promise<void> {
    if (this.#state !== 'following') await this.#load();
    const [known, heard] = [this.head, this.#newestHeard];
    const { headSeq, purgedSeq, restoredSeq } = await readBounds(this.#sql, this.#line);
    this.oldestCursor = Math.max(purgedSeq, restoredSeq);
    if (headSeq < known) return this.#replace();
    // News of what the database lacks is from a log that it no longer holds.
    if (headSeq < heard) this.#forgetNews();
    // News follows its commit, and reading it too would do the work twice.
    await this.#whileNewsFlows(() => Math.max(this.head, this.#newestHeard) < headSeq);
    this.#advance();
    while (this.head < headSeq) {
      const after = this.head;
      for (const notice of await readAfter(allNotices(this.#sql, this.#line), after, REPAIR_PAGE))
        this.#take(entryOf(notice));
      this.#advance();
      if (this.head === after) return this.#replace();
    }
  }

  /** Every notice after the cursor, or null if the ring does not reach that far back. */
  after(cursor: number): Entry[] | null {
    const start = this.#ring.length - (this.head - cursor);
    return this.#ring[start]?.seq === cursor + 1 ? this.#ring.slice(start) : null;
  }

  async #gather(): Promise<void> {
    this.#gathering = true;
    await nextTurn();
    await this.#whileNewsFlows(() => performance.now() < this.#gatherUntil);
    this.#gathering = false;
    const start = performance.now();
    if (this.#state === 'following') this.#advance();
    if (this.#early.size > 0) this.#listener.gap();
    const end = performance.now();
    this.#gatherUntil = end + Math.min(GATHERING.mostMs, GATHERING.timesTheWork * (end - start));
  }

  #take(entry: Entry): void {
    if (entry.seq > this.head) this.#early.set(entry.seq, entry);
    this.#newestHeard = Math.max(this.#newestHeard, entry.seq);
  }

  #forgetNews(): void {
    this.#early.clear();
    this.#newestHeard = 0;
  }

  async #whileNewsFlows(isWorthWaiting: () => boolean): Promise<void> {
    for (let heard = -1; heard < this.#newestHeard && isWorthWaiting();) {
      heard = this.#newestHeard;
      await sleep(QUIET_MS);
    }
  }

  async #replace(): Promise<void> {
    this.#state = 'stale';
    await this.sync();
  }

  async #load(): Promise<void> {
    this.#forgetNews();
    const { headSeq, notices } = await readUnresolved(this.#sql, this.#line);
    const upToHead = allNotices(this.#sql, this.#line).where('seq', '<=', headSeq);
    this.#ring = (await readAfter(upToHead, headSeq - RING_SIZE, RING_SIZE)).map(entryOf);
    this.head = headSeq;
    this.shown.clear();
    for (const notice of notices) this.#show(entryOf(notice));
    for (const seq of this.#early.keys()) if (seq <= headSeq) this.#early.delete(seq);
    if (this.#state === 'stale') this.#listener.replaced();
    this.#state = 'following';
  }

  #advance(): void {
    const batch: Entry[] = [];
    for (let next; (next = this.#early.get(this.head + 1));) {
      this.#early.delete(++this.head);
      this.#ring.push(next);
      this.#show(next);
      batch.push(next);
    }
    // Trimmed in steps, since each trim copies the ring.
    if (this.#ring.length > RING_SIZE * 1.25) this.#ring = this.#ring.slice(-RING_SIZE);
    if (batch.length > 0) this.#listener.advanced(batch);
  }

  #show(entry: Entry): void {
    this.shown.delete(entry.alertId);
    if (entry.shows) this.shown.set(entry.alertId, entry);
  }
}
