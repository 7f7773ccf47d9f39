// The clinical rules through a live server, at a monitor's pace.
import { expect, test } from 'vitest';
import { appendReadings } from '../../src/care/log/append.ts';
import { reportInput } from '../../src/notices/status/source.ts';
import {
  acknowledge,
  minutes,
  NORMAL,
  refusalOf,
  startHospital,
  updateSettings,
} from '../support/hospital.ts';

const RULES = { analyzer: { type: 'rules' } };
const HYPOXIC = { ...NORMAL, spo2: 78 };
const PATIENTS = `{ patients { nodes { patient { key } location { wardCode } level watched doubt news2 profile
  vitals { code value } lastReadingAt lastAnalysedAt limits { vital side level value reason setBy } } } }`;

async function startWard(options?) {
  const hospital = await startHospital(options);
  const station = await hospital.terminal();
  hospital.admit('P1');
  await hospital.runJobs();
  return Object.assign(hospital, {
    station,
    feed: await station.feed().ready(),
    patients: async (client = station) => (await client.request(PATIENTS)).patients.nodes,
    /** All that has rung, by the notice log. */
    async rung() {
      const { notices } = await hospital.admin.request(
        '{ notices(first: 200) { nodes { rings event kind level } } }',
      );
      return notices.nodes
        .filter(({ rings }) => rings)
        .map(({ event, kind, level }) => `${event} ${kind} ${level}`);
    },
  });
}

test('a crisis rings though the AI says that all is well, and rings again when it worsens after an answer', async () => {
  await using ward = await startWard();
  await ward.monitor('P1', NORMAL);
  await ward.monitor('P1', { ...NORMAL, spo2: 83 });
  await ward.settle();
  const opened = await ward.feed.next({ level: 'CRITICAL', assessedBy: 'RULES', rings: true });
  await acknowledge(ward.station, opened);

  await ward.monitor('P1', { ...NORMAL, spo2: 70 }, 70);

  const raised = await ward.feed.next({ event: 'RAISED', state: 'OPEN', rings: true });
  expect(raised.summary).toContain('70');
  const { alert } = await ward.station.request(
    `{ alert(id: "${raised.alertId}") { latestNotice { assessedAt } } }`,
  );
  expect(ward.clock.now() - Date.parse(alert.latestNotice.assessedAt)).toBeLessThan(80_000);
});

test("a child's slow heart rings, and an unanswered CRITICAL never stops", async () => {
  await using ward = await startWard({ line: RULES });
  ward.admit('P1', { age: 0.5 });
  await ward.monitor('P1', { hr: 50, spo2: 96 });

  for (let step = 0; step < 5; step++) await ward.monitor('P1', { hr: 50, spo2: 96 }, 121);

  expect(await ward.rung()).toEqual([
    'OPENED CLINICAL CRITICAL',
    ...Array(5).fill('ESCALATED CLINICAL CRITICAL'),
  ]);
});

test('a successor goes on with a hold that its predecessor began, and repeats no ring', async () => {
  await using ward = await startWard({ line: RULES });
  await ward.monitor('P1', NORMAL, 70);
  await ward.monitor('P1', HYPOXIC, 10);
  const restart = () => ward.stop().then(() => ward.start());
  await restart();
  expect(await ward.rung()).toEqual([]);

  await ward.monitor('P1', HYPOXIC, 8);
  await restart();
  await ward.monitor('P1', HYPOXIC, 5);

  expect(await ward.rung()).toEqual(['OPENED CLINICAL CRITICAL']);
});

test('every bed shows, calm ones too, and one whose vitals have stopped is not watched', async () => {
  await using ward = await startWard({ line: RULES, settings: { noDataSeconds: 120 } });
  ward.admit('P2');
  ward.admit('Elsewhere', { ward: 'W2' });
  await ward.monitor(['P1', 'P2'], NORMAL);
  await ward.monitor('P1', NORMAL, 130);

  expect(await ward.patients()).toMatchObject([
    {
      patient: { key: 'P1' },
      level: 'NONE',
      watched: true,
      news2: 0,
      profile: 'adult',
      vitals: expect.arrayContaining([{ code: 'hr', value: 75 }]),
    },
    { patient: { key: 'P2' }, watched: false },
  ]);
  await ward.feed.next({ kind: 'TECHNICAL', rings: true, patient: { key: 'P2' } });
  expect(await refusalOf((await ward.staff('VIEWER')).request(PATIENTS))).toBe('FORBIDDEN');
});

test('a ward that falls silent is one alert, which ends when its monitors return', async () => {
  await using ward = await startWard({ line: RULES, settings: { noDataSeconds: 120 } });
  const beds = ['P1', 'P2', 'P3', 'P4'];
  for (const key of beds) ward.admit(key);
  await ward.monitor(beds, NORMAL);

  for (let step = 0; step < 3; step++) await ward.advance(70);
  await ward.feed.next({ findings: [{ code: 'WARD_SILENT' }], patient: null });
  await ward.stop();
  await ward.start();
  const states = async () => (await ward.admin.request('{ alerts { nodes { state } } }')).alerts.nodes;
  expect(await states()).toEqual([{ state: 'OPEN' }]);
  await ward.monitor(beds, NORMAL, 3);

  expect(await states()).toEqual([{ state: 'RESOLVED' }]);
  expect(await ward.rung()).toEqual(['OPENED TECHNICAL MEDIUM']);
});

test("a patient's own limit holds until it ends, shows, and is audited", async () => {
  await using ward = await startWard({ line: RULES });
  const set = (vital) =>
    ward.station
      .request(`mutation { setPatientLimit(patientKey: "P1", vital: "${vital}", side: BELOW, level: CRITICAL,
      value: 28, seconds: 100, reason: "An athlete") { limits { value } } }`);
  await expect(set('weight')).rejects.toThrow('hr BELOW CRITICAL');
  await set('HR');

  await ward.monitor('P1', { ...NORMAL, hr: 33 }, 60);
  expect(await ward.rung()).toEqual([]);
  expect((await ward.patients())[0].limits).toEqual([
    { vital: 'hr', side: 'BELOW', level: 'CRITICAL', value: 28, reason: 'An athlete', setBy: 'Station' },
  ]);
  await ward.monitor('P1', { ...NORMAL, hr: 33 }, 60);

  expect(await ward.rung()).toEqual(['OPENED CLINICAL CRITICAL']);
  const { auditLog } = await ward.admin.request(
    '{ auditLog(action: "setPatientLimit") { nodes { patientKey } } }',
  );
  expect(auditLog.nodes).toEqual([{ patientKey: 'P1' }]);
});

test('a pause for intubation quiets the breathing limits alone', async () => {
  await using ward = await startWard({ line: RULES });
  await ward.monitor('P1', NORMAL);
  await ward.station.request('mutation { pauseBreathingLimits(patientKey: "P1") { breathingPausedUntil } }');

  await ward.monitor('P1', { ...NORMAL, rr: 2 }, 90);
  expect(await ward.rung()).toEqual([]);
  await ward.monitor('P1', { ...HYPOXIC, rr: 2 });

  expect(await ward.rung()).toEqual(['OPENED CLINICAL CRITICAL']);
});

test('an alert that is resolved as an artefact does not come back through the AI', async () => {
  await using ward = await startWard();
  const call = Promise.withResolvers();
  ward.ai.answer = ({ readings }) =>
    readings.some(({ values }) => values.spo2 < 85) ? call.promise : { level: 'NONE' };
  await ward.monitor('P1', HYPOXIC);
  await ward.monitor('P1', HYPOXIC, 5);
  const { alertId } = await ward.feed.next({ level: 'CRITICAL' });
  await ward.station.request(
    `mutation { resolveAlert(id: "${alertId}", seenSeq: 99, reason: "The probe was loose") { id } }`,
  );

  call.resolve({ level: 'CRITICAL' });
  await ward.monitor('P1', NORMAL, 5);
  await ward.settle();

  expect(await ward.rung()).toEqual(['OPENED CLINICAL CRITICAL']);
});

test('a patient who has changed is seen before steady ones, and a lower interval applies to those who wait', async () => {
  await using ward = await startWard({ settings: { analyzerConcurrency: 1, analysisIntervalSeconds: 3600 } });
  const beds = ['P1', 'P2', 'P3', 'P4', 'P5', 'P6'];
  for (const key of beds) ward.admit(key);
  await ward.monitor(beds, NORMAL, 5);
  await ward.settle();
  await ward.monitor(beds, NORMAL, 30);
  await ward.settle();
  expect(ward.ai.calls).toHaveLength(6);

  const held = Promise.withResolvers();
  ward.ai.answer = () => held.promise;
  await updateSettings(ward.admin, { analysisIntervalSeconds: 10 });
  await ward.advance(minutes(1));
  await ward.until(1, 'QUEUED');
  const asked = (await ward.pipelines({ states: ['QUEUED', 'RUNNING'] })).map(({ patientKey }) => patientKey);
  const changed = beds.findLast((key) => !asked.includes(key));
  await ward.monitor(changed, { ...NORMAL, hr: 105 }, 3);
  const { lineStatus } = await ward.admin.request('{ lineStatus { reviewSeconds } }');
  held.resolve({ level: 'NONE' });
  await ward.settle();

  expect(lineStatus.reviewSeconds).toBeGreaterThan(10);
  const order = ward.ai.calls.slice(6).map(({ body }) => body.patientKey);
  expect(order.toSorted()).toEqual(beds);
  expect(order.indexOf(changed)).toBeLessThanOrEqual(2);
});

test('a line that joins running ones starts in shadow, until its file says otherwise', async () => {
  await using ward = await startWard();
  ward.content.lines.ANES = { ...ward.content.lines.ICU, source: ward.configOf('ANES') };
  const shadowAfterRestart = async () => {
    await ward.stop();
    await ward.start();
    return [(await ward.status('ICU')).shadow, (await ward.status('ANES')).shadow];
  };
  expect(await shadowAfterRestart()).toEqual([false, true]);

  ward.content.lines.ANES.shadow = false;

  expect(await shadowAfterRestart()).toEqual([false, false]);
});

test("a shadow line's alert is not handed over to a live one", async () => {
  await using ward = await startWard({ lines: ['ICU', 'ANES'] });
  await updateSettings(ward.admin, { shadow: true }, 'ANES');
  ward.admit('A1', { line: 'ANES', ward: null, room: 'OR1', person: 'X' });
  await ward.assess('A1', 'HIGH');

  ward.discharge('A1');
  ward.admit('P2', { person: 'X' });
  for (let round = 0; round < 3; round++) await ward.advance(1);

  expect(
    (await ward.admin.request('{ patients(productLine: "ANES") { nodes { level } } }')).patients.nodes,
  ).toEqual([]);
  expect((await ward.status()).headSeq).toBe(0);
});

test('after an outage the source is OK only once the readings that it held back are judged', async () => {
  await using hospital = await startHospital();
  hospital.admit('P1');
  await hospital.assess('P1', 'NONE');
  const [{ deps, jobs }] = hospital.apps;
  await hospital.runJobs();
  await jobs.stop();
  async function afterOutageWith(readings) {
    await reportInput(deps, 'ICU', 'source', { problems: [], caughtUpAt: hospital.clock.now() - 60_000 });
    expect((await hospital.status()).source).toBe('DEGRADED');
    await appendReadings(deps, 'ICU', readings);
    await reportInput(deps, 'ICU', 'source', { problems: [] });
    return (await hospital.status()).source;
  }

  expect(await afterOutageWith([])).toBe('OK');
  const heldBack = { patientKey: 'P1', time: hospital.clock.now(), values: { spo2: 70 } };
  expect(await afterOutageWith([heldBack])).toBe('DEGRADED');
});
