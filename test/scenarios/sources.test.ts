import { describe, expect, test } from 'vitest';
import { hours, minutes, startHospital } from '../support/hospital.ts';

/** Each row is told from the others by its `hr`. */
const analysed = (hospital) =>
  hospital.ai.calls
    .flatMap(({ body }) => body.readings.map(({ values }) => values.hr))
    .toSorted((a, b) => a - b);

const CURSORS = {
  'an id': {},
  record_time: { arrival: false },
  'record_time, patient by patient': { arrival: false, perPatient: true },
};

describe.for(Object.entries(CURSORS))('by %s', ([, source]) => {
  test('rows that are late, back-dated, corrected or written during an outage are each analysed once', async () => {
    await using hospital = await startHospital({ source });
    hospital.admit('P1');
    hospital.chart('P1', { id: 10, hr: 61 });
    await hospital.settle();
    await hospital.advance(minutes(45));
    hospital.chart('P1', { id: 20, hr: 62 });
    await hospital.settle();
    await hospital.advance(minutes(6));

    hospital.chart('P1', { id: 15, hr: 63 }, { secondsAgo: minutes(7) });
    hospital.chart('P1', { id: 21, hr: 64 }, { secondsAgo: hours(5) });
    hospital.chart('P1', { id: 11, hr: 65 }, { secondsAgo: minutes(50) });
    hospital.db.exec('update vital set hr = 66 where id = 20');
    await hospital.advance(minutes(6));
    await hospital.settle();
    await hospital.stop();
    hospital.chart('P1', { hr: 67 });
    hospital.discharge('P1');
    await hospital.start();
    await hospital.advance(minutes(6));
    await hospital.settle();

    expect(analysed(hospital)).toEqual([61, 62, 63, 64, 65, 66, 67]);
  });

  test('more rows than a page holds may share one timestamp', async () => {
    await using hospital = await startHospital({ source });
    hospital.admit('P1');
    await hospital.assess('P1', 'NONE', { hr: 60 });
    hospital.db.exec(`with recursive n(i) as (select 1 union all select i + 1 from n where i < 5500)
      insert into vital (line, pid, taken_at, hr) select 'ICU', 'P1', '${new Date().toISOString()}', 60 + i / 1000.0 from n`);

    await hospital.settle();

    expect(analysed(hospital)).toHaveLength(5501);
    expect(new Set(analysed(hospital)).size).toBe(5501);
  });

  test('a first start reads back one window, and no further', async () => {
    const config = ({ source: written }) => {
      written.admit('P1');
      for (const [hr, age] of [
        [61, 300],
        [62, 40],
        [63, 20],
      ])
        written.chart('P1', { hr }, { secondsAgo: minutes(age) });
    };
    await using hospital = await startHospital({ source, config });
    await hospital.advance(minutes(6));
    await hospital.settle();

    expect(analysed(hospital)).toEqual([63]);
  });

  test('a row from the future hides no later row, and is reported', async () => {
    await using hospital = await startHospital({ source });
    hospital.admit('P1');
    hospital.chart('P1', { hr: 61 }, { secondsAgo: -hours(8) });
    await hospital.settle();
    await hospital.assess('P1', 'NONE', { hr: 62 });

    expect(analysed(hospital)).toEqual([61, 62]);
    expect((await hospital.status()).source).toBe('DEGRADED');
  });
});

test('rows that come before their patient is listed are kept for them', async () => {
  await using hospital = await startHospital();
  hospital.chart('P1', { hr: 61 });
  await hospital.settle();

  hospital.admit('P1');
  await hospital.settle();

  expect(analysed(hospital)).toEqual([61]);
});

test('the crisis of a patient who came and went within an outage is listed for review', async () => {
  await using hospital = await startHospital();
  await hospital.settle();
  await hospital.stop();
  await hospital.advance(minutes(2));
  for (const [key, spo2] of Object.entries({ ill: 70, well: 98 }))
    for (let age = 100; age > 60; age--) hospital.chart(key, { spo2 }, { secondsAgo: age });

  await hospital.start();
  await hospital.settle();
  await hospital.advance(2);
  // While the list is being read, someone who is not on it is not of this line.
  hospital.chart('elsewhere', { spo2: 70 }, { secondsAgo: minutes(5) });
  await hospital.settle();
  await hospital.advance(minutes(2));

  expect(await hospital.pipelines({ needsReview: true })).toMatchObject([
    { patientKey: 'ill', record: { level: 'CRITICAL', late: true } },
  ]);
});

test('a bad row is counted once and shown, and stops no other', async () => {
  await using hospital = await startHospital();
  hospital.admit('P1');
  hospital.chart('P1', { hr: 61, taken_at: '0000-00-00 00:00:00' });
  hospital.chart(null, { hr: 62 });
  hospital.chart('P1', { hr: '63', spo2: '9x7', rr: '---', temp: '36,8 °C' });
  await hospital.settle();
  await hospital.advance(minutes(6));

  const { sourceStatus } = await hospital.admin.request(
    '{ sourceStatus { health badRowCount badRows { fault } } }',
  );
  expect(sourceStatus).toMatchObject({ health: 'OK', badRowCount: 3 });
  expect(sourceStatus.badRows.map(({ fault }) => fault).toSorted()).toEqual([
    'BAD_PATIENT_KEY',
    'BAD_TIME',
    'BAD_VALUE',
  ]);
  expect(hospital.ai.calls.flatMap(({ body }) => body.readings.map(({ values }) => values))).toEqual([
    { hr: 63, temp: 36.8 },
  ]);
});

test('a temperature that says it is in Fahrenheit is converted', async () => {
  await using hospital = await startHospital();
  hospital.admit('P1');
  hospital.chart('P1', { hr: 61, temp: '102.2 °F' });
  await hospital.settle();

  expect(hospital.ai.calls[0].body.readings).toMatchObject([{ values: { temp: 39 } }]);
});

test('a dead source shows on the heartbeat, and makes no alert for each patient', async () => {
  await using hospital = await startHospital({ settings: { noDataSeconds: 900 } });
  const feed = await (await hospital.terminal()).feed().ready();
  hospital.admit('P1');
  await hospital.assess('P1', 'NONE');

  hospital.db.exec('alter table vital rename to gone');
  await hospital.runJobs();
  await hospital.advance(11);
  await feed.nextEvent({ status: { source: 'DOWN' } });
  await hospital.advance(hours(1));
  hospital.db.exec('alter table gone rename to vital');

  await feed.nextEvent({ status: { source: 'OK' } });
  expect(feed.notices).toEqual([]);
});

test('the source is not OK while nothing judges its rows, however well the polls go', async () => {
  await using hospital = await startHospital();
  hospital.admit('P1');
  await hospital.assess('P1', 'NONE');
  expect((await hospital.status()).source).toBe('OK');

  const { sql } = hospital.apps[0].deps.db;
  await sql.schema.alterTable('checkpoint').renameTo('gone').execute();
  hospital.chart('P1');
  await hospital.runJobs();
  await hospital.advance(minutes(2));

  const { sourceStatus } = await hospital.admin.request('{ sourceStatus { health problems } }');
  expect(sourceStatus).toEqual({ health: 'DOWN', problems: [expect.stringContaining('Nothing is judging')] });
});

test('a list that drops from many patients to none is disbelieved for 15 minutes', async () => {
  await using hospital = await startHospital();
  const feed = await (await hospital.terminal()).feed().ready();
  for (let number = 1; number <= 6; number++) hospital.admit(`P${number}`);
  await hospital.assess('P1', 'MEDIUM');

  hospital.db.exec('delete from patient');
  await hospital.runJobs();
  await hospital.advance(minutes(14));
  expect(await hospital.status()).toMatchObject({ source: 'DEGRADED', headSeq: 1 });
  for (const wait of [1, 5]) await hospital.advance(minutes(wait));

  expect(await feed.next({ event: 'RESOLVED' })).toMatchObject({ reason: 'LEFT_CARE' });
});

test('a patient whom the list lacks for a while is in doubt, and keeps their stay and mode', async () => {
  await using hospital = await startHospital();
  const read = async () => {
    await hospital.advance(35, () => hospital.chart('P1'));
    const query = '{ patients { nodes { patient { key } doubt admittedAt profile } } }';
    return (await hospital.admin.request(query)).patients.nodes.find(({ patient }) => patient.key === 'P1');
  };
  hospital.admit('P1');
  await hospital.assess('P1', 'NONE');
  await hospital.admin.request(
    'mutation { setPatientMode(patientKey: "P1", profile: "bypass", seconds: 3600, reason: "On pump") { profile } }',
  );
  const before = await read();

  hospital.discharge('P1');
  expect(await read()).toEqual({ ...before, doubt: 'UNLISTED' });
  hospital.admit('P2');
  expect(await read()).toEqual({ ...before, doubt: 'BED_TAKEN' });
  hospital.admit('P1');
  expect(await read()).toEqual({ ...before, doubt: null, profile: 'bypass' });
});

test('a table whose ids start again is still read', async () => {
  await using hospital = await startHospital();
  hospital.admit('P1');
  await hospital.assess('P1', 'NONE', { id: 500, hr: 61 });
  for (const seconds of [3, 3]) await hospital.advance(seconds);

  hospital.db.exec('delete from vital');
  hospital.chart('P1', { id: 1, hr: 62 });
  await hospital.advance(minutes(6));
  await hospital.settle();

  expect(analysed(hospital)).toEqual([61, 62]);
});

describe.for([
  ['one column', true],
  ['a composite key', ['patient_key', 'line']],
])('patient by patient, on %s', ([, perPatient]) => {
  const source = {
    perPatient,
    patients: 'SELECT pid AS patient_key, line FROM patient',
    vitals: 'SELECT id AS arrival, pid AS patient_key, line, taken_at AS record_time, hr FROM vital',
  };

  /** P1's monitor is on time, and has moved the polls on. The reconciler is not due. */
  async function startWard() {
    const hospital = await startHospital({ source, settings: { reconcileSeconds: hours(1) } });
    for (const key of ['P1', 'P2', 'P3']) hospital.admit(key);
    await hospital.runJobs();
    await hospital.assess('P1', 'NONE', { hr: 61 });
    await hospital.advance(2);
    return hospital;
  }

  test("a reading from a monitor whose clock is behind another's is found by the next poll", async () => {
    await using hospital = await startWard();

    hospital.chart('P2', { hr: 62 }, { secondsAgo: 30 });
    hospital.chart('P3', { hr: 63 }, { secondsAgo: minutes(20) });
    await hospital.settle();
    await hospital.advance(minutes(1));
    await hospital.assess('P1', 'NONE', { hr: 64 });
    hospital.chart('P3', { hr: 65 }, { secondsAgo: minutes(20) });
    await hospital.settle();

    expect(analysed(hospital)).toEqual([61, 62, 63, 64, 65]);
  });

  test('so are all that it sent while Wardbell was stopped', async () => {
    await using hospital = await startWard();
    await hospital.stop();
    for (const hr of [62, 63]) {
      await hospital.advance(minutes(1));
      hospital.chart('P2', { hr }, { secondsAgo: minutes(10) });
    }

    await hospital.start();
    await hospital.settle();

    expect(analysed(hospital)).toEqual([61, 62, 63]);
  });
});
