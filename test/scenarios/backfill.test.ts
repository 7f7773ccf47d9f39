import { expect, test } from 'vitest';
import { hours, startHospital } from '../support/hospital.ts';

test("a stay's backfill waits for its live analysis, and another stay's does not", async () => {
  await using hospital = await startHospital();
  const live = Promise.withResolvers();
  hospital.ai.answer = ({ readings }) => (readings[0].values.hr === 61 ? live.promise : { level: 'NONE' });
  const analysed = () => hospital.ai.calls.map(({ body }) => body.readings[0].values.hr);
  for (const key of ['P1', 'P2']) hospital.admit(key);
  await hospital.assess('P2', hospital.ai.answer, { hr: 71 });
  hospital.chart('P1', { hr: 61 });
  await hospital.until(1, 'RUNNING');

  hospital.chart('P1', { hr: 62 }, { secondsAgo: hours(2) });
  await hospital.runJobs();
  hospital.chart('P2', { hr: 72 }, { secondsAgo: hours(2) });
  await hospital.until(2, 'DONE', { patientKey: 'P2' });
  await hospital.runJobs();
  expect(await hospital.pipelines({ patientKey: 'P1' })).toMatchObject([{ state: 'RUNNING', late: false }]);

  live.resolve({ level: 'NONE' });
  await hospital.until(2, 'DONE', { patientKey: 'P1' });
  expect(analysed()).toEqual([71, 61, 72, 62]);
});
