import { defineEntity, type InferEntity } from '@mikro-orm/core';
import type { Episode } from '../../alerts/episodes/episode.ts';
import type { Watch } from '../../alerts/episodes/watch.ts';
import type { VitalValues } from '../../base/vocabulary.ts';
import type { ListedPatient } from '../../sources/rows.ts';
import { count, flag, json, key, serial, time, uuid, word } from '../columns.ts';

/** One patient's time in care on one line. A readmission is a new stay. */
export const Stay = defineEntity({
  name: 'Stay',
  tableName: 'stay',
  properties: {
    id: uuid().primary(),
    line: key(),
    patientKey: key(),
    personKey: key().strictNullable(),
    wardCode: key().strictNullable(),
    roomId: key().strictNullable(),
    bedNo: key().strictNullable(),
    /** The patient as the source last listed them. */
    patient: json<ListedPatient>(),
    /** Lets a refresh find the changed patients without loading the others. */
    patientHash: word(),
    missedRefreshes: count(),
    startedAt: time(),
    endedAt: time().strictNullable(),
    /** The clinical state: recent vitals, assessments and unresolved episodes. */
    watch: json<Watch>(),
    /** When time alone may next change the watch. */
    wakeAt: time().strictNullable(),
    coverageGap: word().strictNullable(),
    modeUntil: time().strictNullable(),
    /** The clinical episode that was unresolved when the stay ended, until another line takes it over. */
    handOver: json<Episode>().strictNullable(),
    livePipelineId: uuid().strictNullable(),
    /** Since when readings wait for the follow-up of a live pipeline that has already taken its own. */
    followUp: json<{ since: number; urgent: boolean }>().strictNullable(),
    lastAnalysisAt: time().strictNullable(),
    lastAnalysisDead: flag(),
    analysedThrough: time().strictNullable(),
  },
  indexes: [
    { properties: ['line', 'patientKey', 'startedAt'] },
    { properties: ['line', 'endedAt'] },
    { properties: ['line', 'wakeAt'] },
    { properties: ['personKey'] },
  ],
});
export type Stay = InferEntity<typeof Stay>;

/** A copy of one source row, kept for a short while. */
export const StoredReading = defineEntity({
  name: 'StoredReading',
  tableName: 'reading',
  properties: {
    id: serial(),
    /** Of line, patient, source time, arrival and values: re-reading is harmless, and a correction is new. */
    fingerprint: word(),
    line: key(),
    patientKey: key(),
    /** The source's own time. It differs from `time` only for a row from the future. */
    sourceTime: time(),
    time: time(),
    receivedAt: time(),
    values: json<VitalValues>(),
    /** Impossible values, which nothing is scored on. */
    rejected: json<VitalValues>().strictNullable(),
    /** Null while the patient is unknown. */
    stayId: uuid().strictNullable(),
    /** Null until a pipeline takes the reading. A replay leaves it pointing at the first pipeline. */
    pipelineId: uuid().strictNullable(),
  },
  uniques: [{ properties: ['fingerprint'] }],
  indexes: [{ properties: ['line', 'patientKey', 'time'] }, { properties: ['pipelineId', 'stayId', 'time'] }],
});
export type StoredReading = InferEntity<typeof StoredReading>;
