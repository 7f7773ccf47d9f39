// Writing the audit log. A change is logged in its own transaction; reads are collected and written in bulk.
import type { Insertable } from 'kysely';
import type { AuditAction } from '../base/audit-actions.ts';
import { batchesOf } from '../base/batches.ts';
import { hours, minutes } from '../base/clock.ts';
import type { Transaction } from '../db/database.ts';
import { AuditEntry } from '../db/entities/access.ts';
import type { Tables } from '../db/tables.ts';
import type { Engine } from '../engine/engine.ts';
import type { Caller, Role } from './caller.ts';
import type { Scope } from './scope.ts';

/** A caller who reads the same thing again within this time is logged once. A board reads its ward all day. */
const REPEAT_MS = { staff: minutes(15), terminal: hours(12) };
const MOST_REMEMBERED = 500_000;
const ROWS_PER_INSERT = 2500;

export interface Actor {
  id: string;
  name: string;
  role: Role | null;
}

export const WARDBELL: Actor = { id: 'wardbell', name: 'Wardbell', role: null };

export interface Change {
  /** The mutation's name. */
  action: AuditAction;
  line?: string | null;
  /** The id of what was changed. */
  subject?: string | null;
  patientKey?: string | null;
  /** Never a patient's name, or a secret. */
  detail?: object | null;
}

export interface Read {
  /** The query's or subscription's name. */
  action: AuditAction;
  /** For a stream: what it covers. */
  scope?: Scope;
  /** For a query: whom its answer shows. */
  patients?: Iterable<{ line: string; patientKey: string | null }>;
}

export function audit({ clock }: Pick<Engine, 'clock'>, tx: Transaction, actor: Actor, change: Change): void {
  const { action, line = null, subject = null, patientKey = null, detail = null } = change;
  const who = { actorId: actor.id, actorName: actor.name, role: actor.role };
  tx.em.create(AuditEntry, {
    at: clock.now(),
    kind: 'CHANGE',
    ...who,
    action,
    line,
    subject,
    patientKey,
    detail,
  });
}

export function auditRead(
  { access }: { access: { reads: ReadLog } },
  caller: Caller,
  { action, scope, patients }: Read,
): void {
  if (scope) {
    const detail = JSON.stringify({ wards: scope.wards, roomId: scope.roomId });
    for (const line of scope.lines) access.reads.add(caller, action, line, null, detail);
  }
  for (const { line, patientKey } of patients ?? []) {
    if (patientKey !== null) access.reads.add(caller, action, line, patientKey, null);
  }
}

/** Who has read what, in the present period. */
class Logged {
  readonly #periodMs: number;
  readonly #readers = new Map<string, Set<string>>();
  #count = 0;
  #since = 0;

  constructor(periodMs: number) {
    this.#periodMs = periodMs;
  }

  isNew(what: string, readerId: string, at: number): boolean {
    if (at - this.#since >= this.#periodMs || this.#count >= MOST_REMEMBERED) {
      this.#readers.clear();
      [this.#count, this.#since] = [0, at];
    }
    const readers = this.#readers.getOrInsertComputed(what, () => new Set());
    if (readers.has(readerId)) return false;
    readers.add(readerId);
    this.#count++;
    return true;
  }
}

/** The reads that this instance has served and not yet written. */
export class ReadLog {
  readonly #deps: Engine;
  #unwritten: Insertable<Tables['audit']>[] = [];
  readonly #logged = { staff: new Logged(REPEAT_MS.staff), terminal: new Logged(REPEAT_MS.terminal) };

  constructor(deps: Engine) {
    this.#deps = deps;
  }

  add(
    caller: Caller,
    action: AuditAction,
    line: string,
    patientKey: string | null,
    detail: string | null,
  ): void {
    const at = this.#deps.clock.now();
    const { id: actorId, name: actorName, role } = caller;
    const what = `${action}\n${line}\n${patientKey ?? detail}`;
    if (!this.#logged[role === 'terminal' ? role : 'staff'].isNew(what, actorId, at)) return;
    this.#unwritten.push({
      at,
      kind: 'READ',
      actorId,
      actorName,
      role,
      action,
      line,
      subject: null,
      patientKey,
      detail,
    });
  }

  /** What cannot be written now is kept for the next time. */
  async write(): Promise<void> {
    for (const rows of batchesOf([...this.#unwritten], ROWS_PER_INSERT)) {
      await this.#deps.db.sql.insertInto('audit').values(rows).execute();
      this.#unwritten = this.#unwritten.slice(rows.length);
    }
  }
}
