import { sql as raw } from 'kysely';
import { challengerLaneName } from '../../care/trial/challenger.ts';
import type { RetentionConfig } from '../../config/retention.ts';
import type { Engine } from '../../engine/engine.ts';
import { channelLaneName } from '../../outputs/channels/request.ts';
import { webhookLaneName } from '../../outputs/channels/webhooks/lanes.ts';
import { purgeAlerts } from './alerts.ts';
import { BATCH, drain, expiredBefore, inBatches, type Purge } from './batches.ts';
import { purgeDeviceAlarms } from './devices.ts';
import { purgeReadings } from './readings.ts';
import { purgeAnalyses, purgeDeliveries, purgeStays } from './records.ts';

type Step = [kind: keyof RetentionConfig, table: string, purge: () => Purge];

/** Deletes whatever has been kept for long enough. */
export async function purgeExpired(engine: Engine, stopping: AbortSignal): Promise<void> {
  for (const [kind, table, purge] of stepsOf(engine)) {
    if (stopping.aborted) return;
    if (engine.config.retention[kind] === 'forever') continue;
    engine.metrics.purgedRows.inc({ table }, await drain(engine, purge(), stopping));
  }
}

/** In this order, since a stay goes only after all that belongs to it. */
function stepsOf(engine: Engine): Step[] {
  const { lines, webhooks, channels, devices } = engine.config;
  const plain = (kind: keyof RetentionConfig, table: PlainTable, time: string, only: Only = {}): Step => [
    kind,
    table,
    () => purgePlain(engine, table, time, expiredBefore(engine, kind), only),
  ];
  return [
    ...engine.lanes.names.map((lane) => plain('outboxDays', 'outbox', 'sentAt', { lane })),
    ...Object.keys(lines).flatMap((line): Step[] => [
      ['readingDays', 'reading_chunk', () => purgeReadings(engine, line)],
      ['alertDays', 'alert', () => purgeAlerts(engine, line)],
      ['recordDays', 'pipeline', () => purgeAnalyses(engine, line)],
      // A challenger's dead ones too, since nobody has to decide about them.
      plain('recordDays', 'pipeline', 'finishedAt', { lane: challengerLaneName(line) }),
      plain('recordDays', 'trial_entry', 'at', { line }),
      ['recordDays', 'stay', () => purgeStays(engine, line)],
    ]),
    ...Object.keys(webhooks).map((name): Step => [
      'webhookDays',
      'pipeline',
      () => purgeDeliveries(engine, webhookLaneName(name), 'webhookDays'),
    ]),
    ...Object.keys(channels).map((name): Step => [
      'alertDays',
      'pipeline',
      () => purgeDeliveries(engine, channelLaneName(name), 'alertDays'),
    ]),
    plain('alertDays', 'outage', 'endedAt'),
    ...(devices ? [['deviceAlarmDays', 'device_alarm', () => purgeDeviceAlarms(engine)] satisfies Step] : []),
    plain('deviceAlarmDays', 'rejected_alarm', 'settledAt'),
    plain('brokenMessageDays', 'broken_message', 'at'),
    ['brokenMessageDays', 'source_bad_row', () => purgeBadRows(engine)],
    ...engine.lanes.names.map((lane) => plain('recordDays', 'health_span', 'to', { lane })),
    plain('auditDays', 'audit', 'at'),
  ];
}

/** Nothing refers to their rows, and a row whose time is null is not yet done with. */
type PlainTable =
  | 'outbox'
  | 'outage'
  | 'rejected_alarm'
  | 'broken_message'
  | 'health_span'
  | 'audit'
  | 'pipeline'
  | 'trial_entry';
type Only = { lane?: string; line?: string };

function purgePlain({ db }: Engine, table: PlainTable, time: string, before: number, only: Only): Purge {
  const expired = db.sql
    .selectFrom(table)
    .select('id')
    .where((eb) => eb.and(Object.entries(only).map(([column, name]) => eb(raw.ref(column), '=', name))))
    .where(raw.ref(time), '<', before)
    .limit(BATCH);
  return inBatches(async () => {
    const ids = (await expired.execute()).map(({ id }) => id);
    if (ids.length > 0) await db.sql.deleteFrom(table).where(raw.ref('id'), 'in', ids).execute();
    return ids.length;
  });
}

function purgeBadRows(engine: Engine): Purge {
  const { sql } = engine.db;
  const expired = sql
    .selectFrom('source_bad_row')
    .select('digest')
    .where('line', 'in', engine.lanes.names)
    .where('seenAt', '<', expiredBefore(engine, 'brokenMessageDays'));
  return inBatches(async () => {
    const digests = (await expired.limit(BATCH).execute()).map(({ digest }) => digest);
    if (digests.length > 0) {
      await sql
        .deleteFrom('source_bad_row')
        .where('line', 'in', engine.lanes.names)
        .where('digest', 'in', digests)
        .execute();
    }
    return digests.length;
  });
}
