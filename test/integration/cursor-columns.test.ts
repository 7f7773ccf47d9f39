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
    alter table vital add added ${type} not null, add key (${perPatient ? 'pid, ' : ''} added);
    insert into vital (pid, taken, added, hr) values ('P1', now(), now(), 150)`);

  await using hospital = await startOn(db, columns, perPatient);
  await hospital.settle();

  expect([(await hospital.status()).source, analysed(hospital)]).toEqual(['OK', [150]]);
});
