// Cursor columns as old MySQL tables have them: with zeros for what was never filled in, or with times as text.
import { expect, test } from 'vitest';
import { startHospital } from '../support/hospital.ts';
import { createMysqlDatabase } from '../support/storage.ts';

const analysed = ({ ai }) => ai.calls.flatMap(({ body }) => body.readings.map(({ values }) => values.hr));

function startOn({ url }, columns, perPatient = false) {
  const patients = "SELECT 'P1' AS patient_key";
  const vitals = `SELECT ${columns}, pid AS patient_key, hr FROM vital`;
  return startHospital({ profile: 'embedded', source: { url, patients, vitals, perPatient } });
}

test.for([
  ['record_time', 'added AS record_time', 'datetime', false],
  ['record_time, patient by patient', 'added AS record_time', 'datetime', true],
  ['an arrival time', 'added AS arrival, taken AS record_time', 'timestamp', false],
  ['an arrival time as text', 'added AS arrival, taken AS record_time', "varchar(19) default '0'", false],
  ['an arrival number', 'added AS arrival, taken AS record_time', 'bigint', false],
])('old rows with zeros for %s do not stop the source', async ([, columns, type, perPatient]) => {
  await using db = await createMysqlDatabase();
  await db.query(`set sql_mode = '', time_zone = '+00:00';
    create table vital (id serial, pid char(2), taken datetime, hr int);
    insert into vital (pid, taken, hr) values ${Array(120).fill("('P1', '2020-01-01', 70)").join()};
    insert into vital (pid, taken, hr) values ('P1', now(), 71);
    alter table vital add added ${type} not null, add key (${perPatient ? 'pid, ' : ''} added);
    insert into vital (pid, taken, added, hr) values ('P1', now(), now(), 150)`);

  await using hospital = await startOn(db, columns, perPatient);
  await hospital.settle();

  expect([(await hospital.status()).source, analysed(hospital)]).toEqual(['OK', [150]]);
});

/** `rows` are pairs of an SQL time and a heart rate. */
async function createTextTable(format, rows) {
  const db = await createMysqlDatabase();
  await db.query(`set time_zone = '+00:00'; create table vital (id serial, pid char(2), taken varchar(20), hr int);
    insert into vital (pid, taken, hr) values ${rows.map(([time, hr]) => `('P1', date_format(${time}, '${format}'), ${hr})`).join()}`);
  return db;
}
const UNPADDED = '%Y/%c/%e %k:%i:%s';
const problemsOf = async ({ admin }) =>
  (await admin.request('{ sourceStatus { problems } }')).sourceStatus.problems.join();

test('unpadded text is refused as a cursor, and both remedies in the error work', async () => {
  await using db = await createTextTable(UNPADDED, [
    ["'2020-01-04 09:05'", 61],
    ["'2020-01-05 09:05'", 62],
    ['now()', 63],
  ]);
  const cast = "STR_TO_DATE(taken, '%Y/%m/%d %H:%i:%s')";

  await using refused = await startOn(db, 'taken AS record_time');

  expect(await problemsOf(refused)).toContain(cast.replace('taken', 'column'));
  for (const columns of [`${cast} AS record_time`, 'id AS arrival, taken AS record_time']) {
    await using mended = await startOn(db, columns);
    await mended.settle();
    expect(analysed(mended)).toEqual([63]);
  }
});

test('unpadded text is refused even if the first rows need no padding', async () => {
  const year = new Date().getUTCFullYear() + 1;
  const rows = [
    ...Array(50).fill(["'2020-12-14 10:00'", 61]),
    ...Array(2000).fill([`'${year}-01-04 09:05'`, 62]),
  ];
  await using db = await createTextTable(UNPADDED, rows);

  await using hospital = await startOn(db, 'taken AS record_time');

  expect(await problemsOf(hospital)).toContain('without leading zeros');
});

test('one unpadded time among padded ones stops no other', async () => {
  await using db = await createTextTable('%Y/%m/%d %H:%i:%s', [
    ["'2020-01-04'", 61],
    ["'2020-01-05'", 62],
    ['now()', 63],
  ]);
  await db.query("update vital set taken = '2020/1/4 9:05:00' where hr = 61");

  await using hospital = await startOn(db, 'taken AS record_time');
  await hospital.settle();

  expect(analysed(hospital)).toEqual([63]);
});
