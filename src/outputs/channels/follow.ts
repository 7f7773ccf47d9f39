// Channels follow the notice log, so nothing that they do can delay a ring or undo it.
import { setImmediate } from 'node:timers/promises';
import { batchesOf } from '../../base/batches.ts';
import { prepared } from '../../db/prepared.ts';
import type { Rows, Sql } from '../../db/tables.ts';
import type { Engine } from '../../engine/engine.ts';
import type { Notice } from '../../notices/notice.ts';
import { allNotices, readAfter, readUnresolved } from '../../notices/store.ts';
import { openCursor, withCursor } from './cursor.ts';
import { isUnanswered } from './facts.ts';
import { queueDeliveries, queueEndings } from './queue.ts';
import { trackAlerts } from './steps/track.ts';
import { webhookDeliveries } from './webhooks/filter.ts';

type Needs = Pick<Engine, 'config' | 'db' | 'lanes'>;

const BATCH = 200;

/** Queues what the line's new notices call for. The cursor commits with the deliveries, so each is queued once. */
export async function followNotices(deps: Needs, line: string, stopping: AbortSignal): Promise<void> {
  while (!stopping.aborted && (await selectNews(deps.db.sql, { line })).rows.length > 0) {
    await withCursor(deps, line, async (tx, cursor) => {
      const notices = withWholeMoves(await readAfter(allNotices(tx.sql, line), cursor.seq, BATCH));
      const shown = notices.filter(({ shadow }) => !shadow);
      const ended = shown.filter((notice) => !isUnanswered(notice)).map(({ alertId }) => alertId);
      await trackAlerts(tx, deps.config.lines[line]!, shown);
      await queueEndings(deps, tx, ended);
      await queueDeliveries(deps, tx, await webhookDeliveries(deps.config.webhooks, tx.sql, shown));
      cursor.seq = notices.at(-1)?.seq ?? cursor.seq;
    });
    // SQLite answers without leaving the event loop's turn.
    await setImmediate();
  }
}

/** The steps in the file may have changed since the last start, and hold for alerts that are already open. */
export async function replanOpenAlerts(deps: Needs, line: string): Promise<void> {
  await openCursor(deps, line);
  await withCursor(deps, line, async (tx, cursor) => {
    const { notices } = await readUnresolved(tx.sql, line);
    const followed = notices.filter(({ seq, shadow }) => seq <= cursor.seq && !shadow);
    for (const batch of batchesOf(followed, BATCH)) await trackAlerts(tx, deps.config.lines[line]!, batch);
  });
}

/** Keeps a MOVED_OUT in one batch with the MOVED_IN that may come next. */
const withWholeMoves = (notices: Notice[]): Notice[] =>
  notices.length === BATCH && notices.at(-1)?.event === 'MOVED_OUT' ? notices.slice(0, -1) : notices;

export const unfollowedNotices = (sql: Sql, line: string): Rows<'notice'> =>
  sql
    .selectFrom('notice')
    .where('line', '=', line)
    .where('seq', '>', sql.selectFrom('channel_cursor').select('seq').where('line', '=', line));

const selectNews = prepared((sql, { line }: { line: string }) =>
  unfollowedNotices(sql, line).select('seq').limit(1),
);
