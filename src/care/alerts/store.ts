// The one store of alerts, of every kind. An alert changes only together with a notice, under its line's lock.
import { UNRESOLVED_STATES } from '../../base/vocabulary.ts';
import {
  act,
  type Action,
  type Change,
  deviceWakeAt,
  type Episode,
  stepDevice,
} from '../../clinical/index.ts';
import { Alert } from '../../db/entities/alert.ts';
import { findByIds } from '../../db/find-by-ids.ts';
import type { Rows, Sql } from '../../db/tables.ts';
import type { Engine } from '../../engine/engine.ts';
import type { LaneTransaction } from '../../engine/lane.ts';
import { appendNotices, type NoticeDraft, type Subject } from '../../notices/log.ts';
import type { Notice } from '../../notices/notice.ts';
import { readByKeys } from '../../notices/store.ts';
import { appendNews, type StayNews } from '../log/batch.ts';
import { policyOf } from './policy.ts';

/** By stay. Without `stayIds`, those of the whole line. */
export async function readStayAlerts(
  sql: Sql,
  line: string,
  stayIds?: string[],
): Promise<Map<string, Episode[]>> {
  const rows = await sql
    .selectFrom('alert')
    .select(['stayId', 'episode'])
    .where('line', '=', line)
    .where('state', 'in', UNRESOLVED_STATES)
    .$if(stayIds !== undefined, (query) => query.where('stayId', 'in', stayIds ?? []))
    .orderBy('id')
    .execute();
  const alerts = new Map<string, Episode[]>();
  for (const { stayId, episode } of rows)
    if (stayId && episode) alerts.getOrInsert(stayId, []).push(JSON.parse(episode) as Episode);
  return alerts;
}

/** Writes the notices, and with them the alerts that they are of. */
export async function writeChanges(
  engine: Engine,
  tx: LaneTransaction,
  drafts: NoticeDraft[],
): Promise<Notice[]> {
  const notices = await appendNotices(engine, tx, drafts);
  const policy = policyOf(engine, tx);
  const ids = drafts.map(({ change }) => change.episode.id);
  for (const alert of (await findByIds(tx.em, Alert, ids)).values())
    alert.wakeAt = alert.episode && !alert.stayId ? deviceWakeAt(alert.episode, policy) : null;
  return notices;
}

/** Changes alerts with no new reading behind it, so each goes on showing what its last notice did. */
export async function changeAlerts(
  engine: Engine,
  tx: LaneTransaction,
  alerts: Alert[],
  changesOf: (episode: Episode, alert: Alert) => Change[],
): Promise<void> {
  const keys = alerts.map(({ line, latestSeq }) => ({ line, seq: latestSeq }));
  const shown = await readByKeys(tx.sql, keys);
  const drafts: NoticeDraft[] = [];
  const news: StayNews[] = [];
  for (const [index, alert] of alerts.entries()) {
    const { episode, stayId, patientKey, deviceKey } = alert;
    const { patient = null, vitals = [], profile = null, alarmId = null } = shown[index] ?? {};
    const subject: Subject = { stayId, deviceKey, patient, vitals, profile, alarmId, recipientIds: [] };
    for (const change of episode ? changesOf(episode, alert) : []) {
      drafts.push({ change, subject });
      if (stayId === null || patientKey === null) continue;
      const { cause, course } = change.episode;
      const resolved = { type: 'resolved', cause, shown: course?.signs } as const;
      news.push({
        stayId,
        patientKey,
        ...(change.event === 'RESOLVED' ? resolved : { type: 'alertsChanged' }),
      });
    }
  }
  await writeChanges(engine, tx, drafts);
  await appendNews(engine, tx, tx.lane.name, news);
}

export function actOnAlerts(
  engine: Engine,
  tx: LaneTransaction,
  alerts: Alert[],
  action: Action,
): Promise<void> {
  const policy = policyOf(engine, tx);
  return changeAlerts(engine, tx, alerts, (episode, { stayId }) =>
    stayId ? act(episode, action, policy) : stepDevice(episode, { type: 'action', action }, policy).changes,
  );
}

export const alertsToWake = (sql: Sql, line: string, now: number): Rows<'alert'> =>
  sql.selectFrom('alert').where('line', '=', line).where('wakeAt', '<=', now);

/** Escalations, reminders and the ends of shelves, for the alerts that no patient's judge looks after. */
export async function wakeAlerts(engine: Engine, line: string): Promise<void> {
  const due = await alertsToWake(engine.db.sql, line, engine.clock.now())
    .select('id')
    .orderBy('wakeAt')
    .limit(500)
    .execute();
  if (due.length === 0) return;
  await engine.lanes.write(line, async (tx) => {
    const policy = policyOf(engine, tx);
    const alerts = await tx.em.find(Alert, { id: due.map(({ id }) => id) });
    for (const alert of alerts) alert.wakeAt = alert.episode && deviceWakeAt(alert.episode, policy);
    await changeAlerts(
      engine,
      tx,
      alerts,
      (episode) => stepDevice(episode, { type: 'tick' }, policy).changes,
    );
  });
}
