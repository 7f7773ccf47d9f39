// The thread behind previewLineLimit. It replays one patient's readings for each message, under both sets of limits.
import { parentPort, workerData } from 'node:worker_threads';
import type { ListedPatient } from '../../base/vocabulary.ts';
import { type ReceivedReading, unpackBatch } from '../../care/log/batch.ts';
import { type Mode, paceOfReadings, type PatientLimit, type Rules, take } from '../../clinical/index.ts';
import type { Settings } from '../../config/settings.ts';
import { unpackReadings } from '../../db/reading-list.ts';
import { Replay } from '../../evaluation/backtest/replay.ts';

const NEWS = ['OPENED', 'RAISED'];

interface Packed {
  seq: number;
  body: Uint8Array;
}

export interface Trial {
  before: Rules;
  after: Rules;
  settings: Settings;
  range: { from: number; to: number };
  /** The readings that are not yet in chunks. */
  batches: (Packed & { at: number })[];
}

export interface Case {
  patient: ListedPatient;
  mode: Mode | null;
  limits: PatientLimit[];
  startedAt: number;
  chunks: Packed[];
}

export interface Rings {
  before: number;
  after: number;
}

const trial = workerData as Trial;
const unfiled = Map.groupBy(
  trial.batches.flatMap(({ seq, at, body }) =>
    unpackBatch(body).readings.map((reading) => ({ ...reading, seq, receivedAt: at })),
  ),
  ({ patientKey }) => patientKey,
);

function readingsOf({ patient, chunks, startedAt }: Case): ReceivedReading[] {
  const filedThrough = Math.max(0, ...chunks.map(({ seq }) => seq));
  return [
    ...chunks.flatMap(({ body }) => unpackReadings(body)),
    ...(unfiled.get(patient.key) ?? []).filter(({ seq }) => seq > filedThrough),
  ]
    .filter(({ time, receivedAt }) => time >= trial.range.from && receivedAt >= startedAt)
    .sort((one, other) => one.time - other.time);
}

/** New and worsened clinical alerts, by the rules alone. Staff answer each at once. */
function countRings({ patient, mode, limits }: Case, readings: ReceivedReading[], rules: Rules): number {
  const { range, settings } = trial;
  const { key, age, profile } = patient;
  const recording = { patient: key, age, profile, start: range.from, pace: paceOfReadings(readings) };
  const replay = new Replay(recording, { name: '', settings, rules }, 0);
  take(replay.watch, { type: 'mode', mode }, range.from, replay.policy);
  for (const limit of limits) take(replay.watch, { type: 'limit', limit }, range.from, replay.policy);
  for (const reading of readings) replay.read(reading);
  replay.passUntil(range.to);
  return replay.notices.filter(
    (notice) => notice.kind === 'CLINICAL' && notice.rings && NEWS.includes(notice.event),
  ).length;
}

parentPort!.on('message', (patient: Case) => {
  const readings = readingsOf(patient);
  const [was, would] = [trial.before, trial.after].map((rules) => countRings(patient, readings, rules));
  parentPort!.postMessage({ before: was!, after: would! } satisfies Rings);
});
