// The first format. It is frozen: a later change is a new migration.
import { type TableDefinition, TablesMigration } from './tables-migration.ts';

const TABLES: Record<string, TableDefinition> = {
  access_revision: {
    columns: `id word, revision count`,
    primary: 'id',
  },
  alert: {
    columns: `id uuid, line key, kind word, state word, level word, stayId uuid?, patientKey key?,
      wardCode key?, roomId key?, shadow flag, recipientIds json, latestSeq count, raisedSeq count,
      openedAt time, openedLevel word, openedWardCode key?, updatedAt time, firstAcknowledgedAt time?,
      acknowledgedAt time?, acknowledgedBy text?, staffId key?, note text?, verdict word?,
      resolvedAt time?, deviceKey word?, alarmId key?, episode json?, wakeAt time?`,
    primary: 'id',
    indexes: {
      alert_line_state_wardCode_index: 'line, state, wardCode',
      alert_line_id_index: 'line, id',
      alert_line_wardCode_id_index: 'line, wardCode, id',
      alert_line_patientKey_openedAt_index: 'line, patientKey, openedAt',
      alert_line_openedAt_index: 'line, openedAt',
      alert_line_updatedAt_index: 'line, updatedAt',
      alert_line_wakeAt_index: 'line, wakeAt',
      alert_deviceKey_state_index: 'deviceKey, state',
    },
  },
  api_key: {
    columns: `id uuid, name key, keyHash key, role word, lines json?, wards json?, createdAt time,
      createdBy text, expiresAt time?, revokedAt time?, revision count`,
    primary: 'id',
  },
  audit: {
    columns: `id serial, at time, kind word, actorId key, actorName text, role word?, action word, line key?,
      subject text?, patientKey key?, detail json?`,
    indexes: {
      audit_at_index: 'at',
      audit_kind_at_index: 'kind, at',
      audit_action_at_index: 'action, at',
      audit_actorId_at_index: 'actorId, at',
      audit_patientKey_at_index: 'patientKey, at',
    },
  },
  source_bad_row: {
    columns: `line key, digest word, seenAt time, fault word, detail text, patientKey key?, arrival key?`,
    primary: 'line, digest',
    indexes: { source_bad_row_line_seenAt_index: 'line, seenAt' },
  },
  broken_message: {
    columns: `id serial, lane key, at time, reason text, size count, base64 text`,
    indexes: { broken_message_at_index: 'at' },
  },
  kafka_consumer: {
    columns: `topic key, aliveAt time?, problem text?, problemAt time?, oldBefore json?`,
    primary: 'topic',
  },
  delivery: {
    columns: `id serial, line key, seq count, receipts json`,
    indexes: { delivery_line_seq_index: 'line, seq' },
  },
  device_alarm: {
    columns: `alarmId key, level word, body json, receivedAt time, pipelineId uuid, alertId uuid?`,
    primary: 'alarmId',
    indexes: { device_alarm_receivedAt_index: 'receivedAt' },
  },
  diagnosis_review: {
    columns: `id uuid, alarmId key, pipelineId uuid, helpful flag?, action text?, note text?, author text,
      staffId key?, createdAt time`,
    primary: 'id',
    indexes: { diagnosis_review_alarmId_index: 'alarmId' },
  },
  job_lease: {
    columns: `name key, ownerId uuid, expiresAt time`,
    primary: 'name',
  },
  lane: {
    columns: `name key, headSeq count, purgedSeq count, restoredSeq count, overrides json, shadow json,
      breaker json, turn json?, listedAt time, told json, backfillId uuid?`,
    primary: 'name',
  },
  licence_failure: {
    columns: `id serial, address key, at time`,
    indexes: { licence_failure_address_at_index: 'address, at' },
  },
  notice_read: {
    columns: `readerId key, line key, seq count, readerName text, readAt time`,
    primary: 'readerId, line, seq',
    indexes: { notice_read_line_seq_index: 'line, seq' },
  },
  outbox: {
    columns: `id serial, lane key, pipelineId uuid, urgent flag, dueAt time, sentAt time?`,
    indexes: { outbox_lane_sentAt_dueAt_index: 'lane, sentAt, dueAt' },
  },
  pipeline: {
    columns: `id uuid, lane key, subjectId key, patientKey key?, wardCode key?, state word, urgent flag,
      late flag, createdAt time, dueAt time?, awaitedSince time?, issuedAt time?, attempts count,
      calls count, fence count, leaseUntil time?, errorCode word?, windowStart time?, windowEnd time?,
      readingCount count, request json?, result json?, level word?, assessedBy word?, callMs count?,
      finishedAt time?, needsReview flag, replayOf uuid?, replayedBy uuid?, log json`,
    primary: 'id',
    indexes: {
      pipeline_lane_state_needsReview_id_index: 'lane, state, needsReview, id',
      pipeline_lane_patientKey_createdAt_index: 'lane, patientKey, createdAt',
      pipeline_lane_finishedAt_index: 'lane, finishedAt',
      pipeline_lane_awaitedSince_index: 'lane, awaitedSince',
      pipeline_subjectId_windowEnd_windowStart_index: 'subjectId, windowEnd, windowStart',
    },
  },
  rejected_alarm: {
    columns: `id uuid, fingerprint key, kind word, state word, reason text, alarmId key?, position json?,
      base64 text, size count, receivedAt time, settledAt time?, settledBy text?, note text?`,
    primary: 'id',
    uniques: { rejected_alarm_fingerprint_unique: 'fingerprint' },
    indexes: { rejected_alarm_state_id_index: 'state, id', rejected_alarm_settledAt_index: 'settledAt' },
  },
  roll_up: {
    columns: `line key, series word, grain word, start time, cells json, purged json?`,
    primary: 'line, series, grain, start',
  },
  roll_up_mark: {
    columns: `line key, series word, rolledUntil time, changesSince time, timeZone key`,
    primary: 'line, series',
  },
  source_roster: {
    columns: `line key, patients json`,
    primary: 'line',
  },
  source_span: {
    columns: `line key, from word, until word, beganAt time, endedAt time, counts json?`,
    primary: 'line, from',
  },
  source_state: {
    columns: `line key, bookmark json?, polledAt time, caughtUpAt time, listedAt time, listedCount count,
      emptySince time?, reconciledAt time, futureRowAt time, pollError text?, listError text?,
      reconcileError text?, purgedBefore time`,
    primary: 'line',
  },
  stay: {
    columns: `id uuid, line key, patientKey key, personKey key?, wardCode key?, roomId key?, bedNo key?,
      patient json, patientHash word, missedRefreshes count, startedAt time, endedAt time?, watch json,
      wakeAt time?, coverageGap word?, modeUntil time?, handOver json?, handedOverAt time,
      livePipelineId uuid?, pending json?, backfillSince time?, lastAnalysisAt time?,
      lastAnalysisDead flag, analysedThrough time?`,
    primary: 'id',
    indexes: {
      stay_line_patientKey_startedAt_index: 'line, patientKey, startedAt',
      stay_line_endedAt_startedAt_index: 'line, endedAt, startedAt',
      stay_line_wakeAt_index: 'line, wakeAt',
      stay_line_backfillSince_index: 'line, backfillSince',
      stay_line_modeUntil_index: 'line, modeUntil',
      stay_personKey_index: 'personKey',
    },
  },
  stay_event: {
    columns: `id serial, line key, stayId uuid, patientKey key, kind word, at time, wardCode key?, roomId key?,
      bedNo key?, profile key, actor text?, reason text?`,
    indexes: {
      stay_event_stayId_at_index: 'stayId, at',
      stay_event_line_wardCode_bedNo_at_index: 'line, wardCode, bedNo, at',
      stay_event_line_at_index: 'line, at',
    },
  },
  notice: {
    columns: `line key, seq count, alertId uuid, event word, kind word, level word, assessedBy word?,
      rings flag, shadow flag, patientKey key?, wardCode key?, roomId key?, createdAt time, body json`,
    primary: 'line, seq',
    indexes: {
      notice_by_ward: 'line, wardCode, seq, rings, shadow, roomId',
      notice_by_room: 'line, roomId, seq, rings, shadow, wardCode',
      notice_by_ring: 'line, rings, seq, shadow, wardCode, roomId',
      notice_line_createdAt_index: 'line, createdAt',
      notice_alertId_index: 'alertId',
    },
  },
  reading: {
    columns: `id serial, fingerprint word, line key, patientKey key, sourceTime time, time time,
      receivedAt time, values json, rejected json?, stayId uuid?, pipelineId uuid?`,
    uniques: { reading_fingerprint_unique: 'fingerprint' },
    indexes: {
      reading_line_patientKey_time_index: 'line, patientKey, time',
      reading_pipelineId_stayId_time_index: 'pipelineId, stayId, time',
      reading_line_time_index: 'line, time',
    },
  },
  terminal: {
    columns: `id uuid, origin word, name key, line key, wardCode key?, roomId key?, licenseHash key, mac word?,
      registeredAt time, unreadAfterSeq count, revokedAt time?, withdrawnAt time?, revision count,
      lastSeenAt time?, onlineUntil time?, instanceId uuid?`,
    primary: 'id',
    indexes: {
      terminal_revision_index: 'revision',
      terminal_line_wardCode_roomId_index: 'line, wardCode, roomId',
    },
  },
  terminal_cursor: {
    columns: `terminalId uuid, seq count, snapshot json`,
    primary: 'terminalId',
  },
  unread_tally: {
    columns: `readerId key, line key, basis word, countedThrough count, runs json`,
    primary: 'readerId, line',
  },
};

export class Initial extends TablesMigration {
  override async up(): Promise<void> {
    await this.createTables(TABLES);
  }
}
