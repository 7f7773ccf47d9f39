import { expect, test } from 'vitest';
import { never, startEndpoint } from '../support/endpoint.ts';
import { acknowledge, NORMAL, startHospital } from '../support/hospital.ts';

const RANGE = () => [-1, 1].map((days) => new Date(Date.now() + days * 86_400_000).toISOString());
const LANE = { productLine: 'challenger:ICU' };

async function startTrial(challenger, more = () => ({})) {
  const hospital = await startHospital({ line: { challenger: { type: 'http', url: challenger.url } } });
  Object.assign(hospital.content.lines.ICU, more(hospital));
  for (const key of ['P1', 'P2']) hospital.admit(key);
  return hospital;
}

const told = async ({ admin }) =>
  (await admin.request('{ notices { nodes { event level patient { key } } } }')).notices.nodes.map(
    ({ event, level, patient }) => `${patient.key} ${event} ${level}`,
  );

test('a challenger that hangs holds up no live analysis', async () => {
  using challenger = await startEndpoint(never);
  await using hospital = await startTrial(challenger);
  hospital.chart('P1');
  await hospital.until(1, 'RUNNING', LANE);

  hospital.ai.answer = { level: 'HIGH' };
  hospital.chart('P1');

  await expect.poll(() => told(hospital)).toEqual(['P1 OPENED HIGH']);
  expect((await hospital.status()).analyzer).toBe('OK');
  challenger[Symbol.dispose]();
});

test('a challenger that calls everything CRITICAL rings nobody, and is compared and exported', async () => {
  using challenger = await startEndpoint(({ patientKey }) => ({
    level: 'CRITICAL',
    summary: `${patientKey} is failing`,
    version: 'v2',
  }));
  await using hospital = await startTrial(challenger, ({ configOf, db }) => {
    db.exec('create table event (pid, at)');
    const { url, timeZone } = configOf('ICU');
    return { outcomes: { url, timeZone, query: 'SELECT pid AS patient_key, at AS event_time FROM event' } };
  });
  await hospital.stop();
  await hospital.start();
  await hospital.assess('P1', { level: 'HIGH', modelVersion: 7 });
  await hospital.assess('P2', 'NONE', NORMAL);
  await hospital.until(2, 'DONE', LANE);
  const [alert] = (await hospital.admin.request('{ notices { nodes { alertId seq } } }')).notices.nodes;
  await acknowledge(hospital.admin, alert, { verdict: 'TRUE_ALARM' });
  await hospital.advance(10);
  hospital.db
    .prepare("insert into event values ('P2', ?)")
    .run(new Date(hospital.clock.now() + 5000).toISOString());
  await hospital.advance(10);

  expect(await told(hospital)).toEqual(['P1 OPENED HIGH', 'P1 ACKNOWLEDGED HIGH']);
  const withoutId = ({ body }) => ({ ...body, requestId: null });
  expect(challenger.calls.map(withoutId)).toEqual(hospital.ai.calls.map(withoutId));

  const [from, to] = RANGE();
  const { patientTimeline } = await hospital.admin.request(
    `{ patientTimeline(patientKey: "P2", from: "${from}", to: "${to}") { stays { analyses { reason } } } }`,
  );
  expect(patientTimeline.stays[0].analyses).toHaveLength(1);
  const { analyzerComparison } = await hospital.admin
    .request(`{ analyzerComparison(from: "${from}", to: "${to}") {
    patients events eventsFrom disagreements { patientKey }
    arms { name sounds measures { warned { value interval } calledTrue { value } } } } }`);
  const measures = (warned, calledTrue) => ({
    warned: { value: warned, interval: null },
    calledTrue: { value: calledTrue },
  });
  expect(analyzerComparison).toEqual({
    patients: 2,
    events: 1,
    eventsFrom: 'OUTCOMES',
    disagreements: [{ patientKey: 'P2' }, { patientKey: 'P1' }],
    arms: [
      { name: 'CHALLENGER', sounds: 2, measures: measures(1, 1) },
      { name: 'LIVE_AI', sounds: 1, measures: measures(0, 1) },
      { name: 'RULES', sounds: 0, measures: measures(0, null) },
    ],
  });

  const download = ({ token }, query = `from=${from}&to=${to}`) =>
    fetch(`${hospital.url}/export?${query}`, { headers: { authorization: `Bearer ${token}` } });
  const researcher = await hospital.staff('RESEARCHER');
  const text = await (await download(researcher)).text();
  expect(text).not.toMatch(/\bP[12]\b|Name of/);
  expect(
    text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    {
      request: { patientKey: expect.stringMatching(/^patient-/), readings: [{ values: NORMAL }] },
      answers: {
        live: { level: 'HIGH', version: '7', given: '{"level":"HIGH","modelVersion":7}' },
        challenger: { level: 'CRITICAL', version: 'v2' },
      },
      rang: [{ event: 'OPENED', level: 'HIGH' }],
      verdict: 'TRUE_ALARM',
      outcome: { eventAt: null },
    },
    { rang: [], verdict: null, outcome: { eventAt: expect.any(String) } },
  ]);
  const refused = [
    download(hospital.admin),
    download({ token: 'none' }),
    download(researcher, 'from=yesterday'),
  ];
  expect((await Promise.all(refused)).map(({ status }) => status)).toEqual([403, 401, 400]);
  const { auditLog } = await hospital.admin.request(
    '{ auditLog(action: "exportAnalyses") { nodes { actorName } } }',
  );
  expect(auditLog.nodes).toEqual([{ actorName: 'researcher' }]);
});
