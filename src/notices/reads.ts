// What callers see of alerts and of the notice log.
import type { FilterQuery } from '@mikro-orm/core';
import { auditRead } from '../access/audit.ts';
import type { Caller } from '../access/caller.ts';
import { authorize, onlyLine, type Scope, type ScopeFilter, within } from '../access/scope.ts';
import type { AuditAction } from '../base/audit-actions.ts';
import { Refusal } from '../base/errors.ts';
import { badCursor, idCursor, type Page, type PageArgs, pageSize, toPage } from '../base/page.ts';
import type { AlertKind, AlertState, Level } from '../base/vocabulary.ts';
import type { Database } from '../db/database.ts';
import { Alert } from '../db/entities/alert.ts';
import type { Deps } from '../access/access.ts';
import { countOf, parseNotice, readAfter, readBounds, readByKeys, servedNotices } from './store.ts';
import type { Notice } from './notice.ts';
import { UnreadList } from './unread/list.ts';
import type { Sql } from '../db/tables.ts';

const ALERTS_PER_STRETCH = 2000;
const AFTER_EVERY_ID = 'g';

export interface NoticePage extends Page<Notice> {
  /** Most callers do not ask, so it is counted on demand. */
  count(): Promise<number>;
}

/** An alert with its newest notice, which holds what it shows. */
export type ShownAlert = Alert & { latestNotice: Notice };

/** Newest first. Over several lines, a cursor holds a seq for each. */
export async function listUnread(
  deps: Deps,
  caller: Caller,
  args: ScopeFilter & PageArgs,
): Promise<NoticePage> {
  const scope = authorize(deps, caller, 'see alerts', args);
  const size = pageSize(args);
  const below = args.after ? seqsOf(args.after, scope.lines.length) : [];
  const lists = scope.lines.map((line) => new UnreadList(deps, caller, line, scope));
  const found = await Promise.all(lists.map((list, index) => list.before(below[index], size + 1)));
  const notices = newestFirst(found.map((rows) => rows.map(parseNotice)));

  const cursorOf = (): string => {
    const shown = notices.slice(0, size);
    const lowest = (line: string): number | undefined =>
      shown.findLast(({ productLine }) => productLine === line)?.seq;
    return scope.lines
      .map((line, index) => lowest(line) ?? below[index] ?? (found[index]?.[0]?.seq ?? 0) + 1)
      .join('.');
  };
  return {
    ...audited(deps, caller, 'unreadNotices', toPage(notices, size, cursorOf)),
    count: async () =>
      (await Promise.all(lists.map((list) => list.count()))).reduce((sum, count) => sum + count, 0),
  };
}

/** Each line keeps its own order, even where the clocks of two instances disagree. */
function newestFirst(lines: Notice[][]): Notice[] {
  if (lines.length === 1) return lines.flat();
  const merged: Notice[] = [];
  for (
    let rest = lines.filter((line) => line.length > 0);
    rest.length > 0;
    rest = rest.filter((line) => line.length > 0)
  ) {
    const newest = rest.reduce((one, other) =>
      (other[0]?.createdAt ?? 0) > (one[0]?.createdAt ?? 0) ? other : one,
    );
    merged.push(...newest.splice(0, 1));
  }
  return merged;
}

/** Oldest first. With no `afterSeq`, from the oldest that is kept. */
export async function listNotices(
  deps: Deps,
  caller: Caller,
  args: ScopeFilter & PageArgs & { afterSeq?: number | null },
): Promise<NoticePage> {
  const scope = authorize(deps, caller, 'see alerts', args);
  const line = onlyLine(scope);
  const size = pageSize(args);
  const start = args.after ? seqsOf(args.after, 1)[0] : args.afterSeq;
  const served = servedNotices(deps.db.sql, line, scope);
  const notices = await readAfter(served, start ?? 0, size + 1);

  // Asked afterwards, so that a purge during the read cannot leave a hole unnoticed.
  if (typeof start === 'number') await checkCursor(deps.db.sql, line, start);
  return {
    ...audited(
      deps,
      caller,
      'notices',
      toPage(notices, size, ({ seq }) => String(seq)),
    ),
    count: () => countOf(served.where('seq', '>', args.afterSeq ?? 0)),
  };
}

async function checkCursor(sql: Sql, line: string, seq: number): Promise<void> {
  const { headSeq, purgedSeq, restoredSeq } = await readBounds(sql, line);
  if (seq < purgedSeq || seq > headSeq) {
    throw new Refusal('CURSOR_INVALID', `Replay can start after any seq from ${purgedSeq} to ${headSeq}.`);
  }
  if (seq === purgedSeq || seq >= restoredSeq) return;
  // Whoever holds a seq that a restore leapt over has seen notices that no longer exist.
  const [notice] = await readByKeys(sql, [{ line, seq }]);
  if (!notice) {
    throw new Refusal('CURSOR_INVALID', `That seq was lost in a restore. Start again after ${purgedSeq}.`);
  }
}

function seqsOf(cursor: string, count: number): number[] {
  const seqs = cursor.split('.');
  if (seqs.length !== count || !seqs.every((seq) => /^\d{1,10}$/.test(seq))) throw badCursor();
  return seqs.map(Number);
}

function audited(deps: Deps, caller: Caller, action: AuditAction, page: Page<Notice>): Page<Notice> {
  const patients = page.nodes.map(({ productLine, patient }) => ({
    line: productLine,
    patientKey: patient?.key ?? null,
  }));
  auditRead(deps, caller, { action, patients });
  return page;
}

/** Staff see what shadow mode hides, which is how they judge it. */
const inSight = (caller: Caller, scope: Scope): ReturnType<typeof within> & { shadow?: false } => ({
  ...within(scope),
  ...(caller.role === 'terminal' && { shadow: false }),
});

export async function findAlert(deps: Deps, caller: Caller, id: string): Promise<ShownAlert | null> {
  const scope = authorize(deps, caller, 'see alerts');
  const alerts = await deps.db.em.find(Alert, { id, ...inSight(caller, scope) });
  auditRead(deps, caller, { action: 'alert', patients: alerts });
  return (await showAlerts(deps.db.sql, alerts))[0] ?? null;
}

export interface AlertQuery extends ScopeFilter, PageArgs {
  patientKey?: string | null;
  states?: AlertState[] | null;
  levels?: Level[] | null;
  kinds?: AlertKind[] | null;
  deptCode?: string | null;
  from?: number | null;
  to?: number | null;
}

/** Newest first. */
export async function listAlerts(deps: Deps, caller: Caller, args: AlertQuery): Promise<Page<ShownAlert>> {
  const scope = authorize(deps, caller, 'see alerts', args);
  const size = pageSize(args);
  const { patientKey, states, levels, kinds, deptCode, from, to, after } = args;
  const wanted = {
    ...(patientKey && { patientKey }),
    ...(states && { state: states }),
    ...(levels && { level: levels }),
    ...(kinds && { kind: kinds }),
    ...(deptCode && { deptCode }),
    ...((from ?? to ?? null) !== null && {
      openedAt: { $gte: from ?? 0, $lt: to ?? Number.MAX_SAFE_INTEGER },
    }),
    ...(after && { id: { $lt: idCursor(after) } }),
  };
  // Line by line, since each line's alerts are already in order in an index.
  const mayBeRare = Boolean(levels ?? kinds ?? deptCode) && !patientKey && !states && !from;
  const found = await Promise.all(
    scope.lines.map((line) => {
      const where = { ...inSight(caller, { ...scope, lines: [line] }), ...wanted };
      return mayBeRare
        ? searchAlerts(deps.db, line, where, after, size + 1)
        : deps.db.em.find(Alert, where, { orderBy: { id: 'desc' }, limit: size + 1 });
    }),
  );
  const page = toPage(
    found.flat().sort((one, other) => (one.id < other.id ? 1 : -1)),
    size,
    ({ id }) => id,
  );
  auditRead(deps, caller, { action: 'alerts', patients: page.nodes });
  return { ...page, nodes: await showAlerts(deps.db.sql, page.nodes) };
}

/** For filters that no index serves. It goes back a stretch at a time, and lets alerts go between. */
async function searchAlerts(
  db: Database,
  line: string,
  where: FilterQuery<Alert>,
  after: string | null | undefined,
  limit: number,
): Promise<Alert[]> {
  const found: Alert[] = [];
  const ids = db.sql.selectFrom('alert').select('id').where('line', '=', line).orderBy('id', 'desc');
  for (let below = after || AFTER_EVERY_ID; below !== '' && found.length < limit;) {
    await db.spareTime.run(async () => {
      const last = await ids.where('id', '<', below).offset(ALERTS_PER_STRETCH).limit(1).executeTakeFirst();
      const stretch = { $and: [where, { id: { $gte: last?.id ?? '', $lt: below } }] };
      found.push(
        ...(await db.em.find(Alert, stretch, { orderBy: { id: 'desc' }, limit: limit - found.length })),
      );
      below = last?.id ?? '';
    });
  }
  return found;
}

export async function showAlerts(sql: Sql, alerts: Alert[]): Promise<ShownAlert[]> {
  const notices = await readByKeys(
    sql,
    alerts.map(({ line, latestSeq }) => ({ line, seq: latestSeq })),
  );
  return alerts.flatMap((alert, index) =>
    notices[index] ? [{ ...alert, latestNotice: notices[index] }] : [],
  );
}
