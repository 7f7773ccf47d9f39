import { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Clock } from '../base/clock.ts';
import { DEFAULT_SETTINGS, type Settings } from '../config/settings.ts';
import type { Database, Transaction } from '../db/database.ts';
import { LaneState } from '../db/entities/lane.ts';
import { prepared } from '../db/prepared.ts';
import { CLOSED_BREAKER } from './breaker.ts';
import type { Lane, LaneTransaction } from './lane.ts';

interface Entry {
  lane: Lane;
  state: LaneState;
  /** What `state` was read from. */
  row?: object;
  settings: Settings;
  /** Writers wait here rather than at the database, where each would hold a connection. */
  oneAtATime: LimitFunction;
}

const settingsOf = (lane: Lane, overrides: Partial<Settings>): Settings => ({
  ...DEFAULT_SETTINGS,
  ...lane.settings,
  ...overrides,
});

const selectLanes = prepared((sql) => sql.selectFrom('lane').selectAll());

/** SQLite has one writer at a time, and no row locks. */
const selectForUpdate = prepared((sql, { name }: { name: string }, dialect) => {
  const query = sql.selectFrom('lane').selectAll().where('name', '=', name);
  return dialect === 'mysql' ? query.forUpdate() : query;
});

/** The lanes that this process knows, their last known state, and the lock that each write takes. */
export class Lanes extends EventEmitter<{ issued: [lane: string] }> {
  readonly #db: Database;
  readonly #clock: Clock;
  readonly #entries = new Map<string, Entry>();

  constructor(db: Database, clock: Clock) {
    super();
    this.setMaxListeners(0);
    this.#db = db;
    this.#clock = clock;
  }

  add(lane: Lane): void {
    const settings = settingsOf(lane, {});
    const state: LaneState = {
      name: lane.name,
      headSeq: 0,
      purgedSeq: 0,
      restoredSeq: 0,
      overrides: {},
      limitChanges: null,
      analyzerUrl: null,
      shadow: { shadow: settings.shadow, shadowWards: settings.shadowWards },
      breaker: CLOSED_BREAKER,
      turn: null,
      troubles: null,
      joinedInShadow: null,
    };
    this.#entries.set(lane.name, { lane, state, settings, oneAtATime: pLimit(1) });
  }

  get names(): string[] {
    return [...this.#entries.keys()];
  }

  get(name: string): Lane {
    return this.#entry(name).lane;
  }

  /** As of the last `refresh`. */
  state(name: string): LaneState {
    return this.#entry(name).state;
  }

  /** The file's settings with their overrides, as of the last `refresh`. */
  settings(name: string): Settings {
    return this.#entry(name).settings;
  }

  /** Gives each new lane its row, all at once. `startOf` is told which lanes the store already had. */
  async open(startOf: (name: string, known: Set<string>) => Partial<LaneState>): Promise<void> {
    const known = new Set((await this.#db.em.findAll(LaneState)).map(({ name }) => name));
    const rows = [...this.#entries.values()]
      .filter(({ state }) => !known.has(state.name))
      .map(({ state }) => ({ ...state, ...startOf(state.name, known) }));
    if (rows.length > 0) await this.#db.em.upsertMany(LaneState, rows, { onConflictAction: 'ignore' });
    await this.refresh();
  }

  async refresh(): Promise<void> {
    for (const row of (await selectLanes(this.#db.sql, {})).rows) {
      const entry = this.#entries.get(row.name);
      if (!entry || isDeepStrictEqual(row, entry.row)) continue;
      const state = this.#db.em.map(LaneState, { ...row } as object);
      Object.assign(entry, { row, state, settings: settingsOf(entry.lane, state.overrides) });
    }
  }

  /** Runs `work` in a transaction that holds the lane's lock, against every instance. */
  write<Result>(name: string, work: (tx: LaneTransaction) => Promise<Result> | Result): Promise<Result> {
    return this.#entry(name).oneAtATime(() =>
      this.#db.transaction(async (tx) => work(await this.join(tx, name))),
    );
  }

  /** Locks a lane from within a transaction. Devices may join a line; a line never joins another lane. */
  async join(tx: Transaction, name: string): Promise<LaneTransaction> {
    const lane = await this.#lock(tx, name);
    const woken = new Set<string>();
    tx.afterCommit(() => woken.forEach((issuedTo) => this.emit('issued', issuedTo)));
    return {
      ...tx,
      lane,
      settings: settingsOf(this.get(name), lane.overrides),
      now: this.#clock.now(),
      storeNow: this.#db.now,
      wakeRelay: (issuedTo) => void woken.add(issuedTo),
    };
  }

  async #lock({ em, sql }: Transaction, name: string): Promise<LaneState> {
    const [row] = (await selectForUpdate(sql, { name })).rows;
    return em.getUnitOfWork().getById(LaneState, name) ?? em.map(LaneState, row as object);
  }

  #entry(name: string): Entry {
    const entry = this.#entries.get(name);
    if (!entry) throw new Error(`There is no lane ${name}`);
    return entry;
  }
}
