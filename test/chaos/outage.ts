// A large line loses its AI for longer than the window. Its backlog must stay bounded, and drain newest first.
import { setTimeout as sleep } from 'node:timers/promises';
import { readPipelines, UNFINISHED } from './records.ts';
import { SETTINGS } from './site.ts';
import { repeat, until } from './waiting.ts';

const PATIENTS = 1000;
const ROW_EVERY_MS = 10_000;
const OUTAGE_MS = 90_000;

export const OUTAGE_SETTINGS = {
  ...SETTINGS,
  analyzerConcurrency: 20,
  analysisIntervalSeconds: 20,
  windowSeconds: 45,
  reconcileSeconds: 60,
  patientRefreshSeconds: 15,
};

export async function measureOutage({ source, analyzer, admin, settings }) {
  const pipelinesIn = (states, fields = 'id') => readPipelines(admin, { lanes: ['ICU'], states, fields });
  Object.assign(analyzer, { levels: ['NONE'], thinkingMs: [20, 100] });
  const patients = await source.admit('ICU', PATIENTS);
  const stopMonitors = repeat(ROW_EVERY_MS, () =>
    source.chart(
      'routine',
      patients.map((patient) => ({ patient })),
    ),
  );
  await until(
    'the first analyses',
    () => new Set(analyzer.calls.map(({ patientKey }) => patientKey)).size === PATIENTS,
  );

  analyzer.manner = 'down';
  const callsBefore = analyzer.calls.length;
  await sleep(OUTAGE_MS);
  await stopMonitors();
  await until('the last rows to be read', async () => {
    const { lineStatus } = await admin.request('{ lineStatus(productLine: "ICU") { at lagSeconds } }');
    const readUntil = Date.parse(lineStatus.at) - lineStatus.lagSeconds * 1000;
    return readUntil > [...source.rows.values()].at(-1).committedAt;
  });
  const waiting = await pipelinesIn(UNFINISHED, 'id late');
  const callsDuring = analyzer.calls.length - callsBefore;

  analyzer.manner = 'healthy';
  const backAt = Date.now();
  const answered = () => analyzer.calls.filter((call) => call.answered);
  await until(
    'every row',
    () => new Set(answered().flatMap(({ markers }) => markers)).size === source.rows.size,
    {
      seconds: 600,
      everyMs: 1000,
    },
  );

  const newestTime = Math.max(...[...source.rows.values()].map(({ time }) => time));
  const isCurrent = ({ markers }) =>
    markers.some((marker) => source.rows.get(marker).time >= newestTime - settings.windowSeconds * 1000);
  const afterwards = answered().filter(({ endedAt }) => endedAt >= backAt);
  const byPatient = [...Map.groupBy(afterwards, ({ patientKey }) => patientKey).values()];
  const lastCurrent = afterwards.findLastIndex(isCurrent);
  const dead = await pipelinesIn(['DEAD']);
  const live = waiting.filter(({ late }) => !late).length;
  return {
    counts: {
      rows: source.rows.size,
      'calls during the outage': callsDuring,
      live,
      late: waiting.length - live,
      'old calls before the last current one': afterwards
        .slice(0, lastCurrent)
        .filter((call) => !isCurrent(call)).length,
      'old calls in all': afterwards.filter((call) => !isCurrent(call)).length,
      'seconds until all are current': Math.round((afterwards[lastCurrent].endedAt - backAt) / 1000),
      'seconds until all is analysed': Math.round((afterwards.at(-1).endedAt - backAt) / 1000),
    },
    breaches: {
      'live pipelines over the patient count': live > PATIENTS ? [`${live} were live`] : [],
      'died of the outage': dead.map(({ id }) => `pipeline ${id}`),
      'old readings first': byPatient
        .filter(([first]) => !isCurrent(first))
        .map(([{ patientKey }]) => patientKey),
    },
  };
}
