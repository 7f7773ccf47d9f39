import { LockMode } from '@mikro-orm/core';
import type { Selectable } from 'kysely';
import { Repeater } from '../base/repeater.ts';
import type { Transaction } from '../db/database.ts';
import { AccessRevision, ApiKey } from '../db/entities/access.ts';
import { prepared } from '../db/prepared.ts';
import type { Tables } from '../db/tables.ts';
import type { Engine } from '../engine/engine.ts';
import { type Caller, terminalCallerId, UNBOUND } from './caller.ts';

const CHANNEL = 'access';
const COUNTER = 'access';

type TerminalRow = Selectable<Tables['terminal']>;

/** A terminal in force. `caller` stays the same object for as long as its scope does. */
export type KnownTerminal = TerminalRow & { caller: Caller };

export interface KnownKey {
  caller: Caller;
  expiresAt: number;
}

export interface DirectoryTransaction extends Transaction {
  /** To be set on every terminal and key that the transaction changes. */
  revision: number;
}

const selectRevision = prepared((sql) => sql.selectFrom('access_revision').select('revision'));

const terminalCaller = ({ id, name, line, wardCode, roomId, unreadAfterSeq }: TerminalRow): Caller => ({
  id: terminalCallerId(id),
  name,
  role: 'terminal',
  lines: [line],
  wards: wardCode === null ? null : [wardCode],
  roomId,
  unreadAfterSeq,
  recipientId: null,
});

/** This process's copy of the terminals and API keys in force, so that authentication needs no query. */
export class Directory {
  readonly terminals = new Map<string, KnownTerminal>();
  /** By the key's hash. */
  readonly keys = new Map<string, KnownKey>();
  /** Of the newest change that the copy holds. */
  revision = -1;

  readonly #deps: Engine;
  readonly #byLicence = new Map<string, Set<string>>();
  readonly #reader = new Repeater(() => this.#readChanges());
  #failure: { error: unknown } | null = null;

  constructor(deps: Engine) {
    this.#deps = deps;
  }

  /** Hears of other instances' changes sooner than the next `refresh` would. Resolves to the way to stop. */
  async open(): Promise<() => Promise<void>> {
    const { db, bus } = this.#deps;
    await db.em.upsert(AccessRevision, { id: COUNTER, revision: 0 }, { onConflictAction: 'ignore' });
    await this.refresh();
    const unsubscribe = await bus.subscribe(CHANNEL, (revision) => {
      if (Number(revision.toString()) > this.revision) void this.#reader.run();
    });
    return () => {
      unsubscribe();
      return this.#reader.idle();
    };
  }

  withLicence(licenseHash: string): KnownTerminal[] {
    return [...(this.#byLicence.get(licenseHash) ?? [])]
      .flatMap((id) => this.terminals.get(id) ?? [])
      .filter((terminal) => terminal.licenseHash === licenseHash);
  }

  /** Takes in every change committed before the call. Calls made at the same time share their queries. */
  async refresh(): Promise<void> {
    await this.#reader.run();
    if (this.#failure) throw this.#failure.error;
  }

  /** Changes run one at a time across all instances. On return, this instance knows of the change. */
  async change<Result>(work: (tx: DirectoryTransaction) => Promise<Result> | Result): Promise<Result> {
    const { db, bus } = this.#deps;
    const result = await db.transaction(async (tx) => {
      const counter = await tx.em.findOneOrFail(AccessRevision, COUNTER, {
        lockMode: LockMode.PESSIMISTIC_WRITE,
      });
      const revision = ++counter.revision;
      tx.afterCommit(() => bus.publish(CHANNEL, String(revision)));
      return work({ ...tx, revision });
    });
    await this.#reader.idle();
    return result;
  }

  async #readChanges(): Promise<void> {
    const { db } = this.#deps;
    try {
      const { revision } = (await selectRevision(db.sql, {})).rows[0]!;
      if (revision !== this.revision) {
        // A counter that went back means a restored database, in which nothing known so far need hold.
        const restored = revision < this.revision;
        const since = restored ? -1 : this.revision;
        const terminals = await db.sql
          .selectFrom('terminal')
          .selectAll()
          .where('revision', '>', since)
          .execute();
        const keys = await db.em.find(ApiKey, { revision: { $gt: since } });
        if (restored) for (const copy of [this.terminals, this.keys, this.#byLicence]) copy.clear();
        for (const terminal of terminals) this.#takeTerminal(terminal);
        for (const key of keys) this.#takeKey(key);
        this.revision = revision;
      }
      this.#failure = null;
    } catch (error) {
      this.#failure = { error };
    }
  }

  #takeTerminal(row: TerminalRow): void {
    const { id, licenseHash } = row;
    if (
      row.revokedAt !== null ||
      row.withdrawnAt !== null ||
      !Object.hasOwn(this.#deps.config.lines, row.line)
    ) {
      this.terminals.delete(id);
      return;
    }
    const known = this.terminals.get(id);
    const unchanged = known?.tokenGeneration === row.tokenGeneration && known.name === row.name;
    this.terminals.set(id, { ...row, caller: unchanged ? known.caller : terminalCaller(row) });
    this.#byLicence.set(licenseHash, (this.#byLicence.get(licenseHash) ?? new Set<string>()).add(id));
  }

  #takeKey({ id, name, keyHash, role, lines, wards, expiresAt, revokedAt }: ApiKey): void {
    if (revokedAt !== null) this.keys.delete(keyHash);
    else if (!this.keys.has(keyHash)) {
      const caller = { ...UNBOUND, id: `key:${id}`, name, role, lines, wards };
      this.keys.set(keyHash, { caller, expiresAt: expiresAt ?? Infinity });
    }
  }
}
