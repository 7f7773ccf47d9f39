import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { minutes, startHospital } from '../support/hospital.ts';

const timeZone = 'Europe/London';

test.for([
  ['back', '2027-10-31T00:10:00Z'],
  ['forward', '2027-03-28T00:10:00Z'],
])('when the clocks go %s, each reading is analysed once, at its true time', async ([, start]) => {
  await using hospital = await startHospital({
    startAt: Date.parse(start),
    source: { arrival: false, timeZone },
  });
  hospital.admit('P1');

  const written = [];
  for (let hr = 60; hr < 66; hr++) {
    const now = DateTime.fromMillis(hospital.clock.now(), { zone: timeZone }).startOf('second');
    written.push({ time: now.toUTC().toISO(), values: { hr } });
    await hospital.assess('P1', 'NONE', { hr, taken_at: now.toFormat('yyyy-MM-dd HH:mm:ss') });
    expect(hospital.ai.calls.flatMap(({ body }) => body.readings)).toEqual(written);
    await hospital.advance(minutes(25));
  }

  expect((await hospital.status()).source).toBe('OK');
});

test('work that was put off by a clock an hour ahead does not wait for that hour', async () => {
  await using hospital = await startHospital();
  hospital.admit('P1');
  hospital.ai.answer = 500;
  hospital.chart('P1');
  await hospital.until(1, 'RETRYING');

  hospital.ai.answer = { level: 'NONE' };
  await hospital.advance(-minutes(60));

  await hospital.until(1, 'DONE');
});

test('a clock that jumps ahead, or back, takes no call from the worker that is making it', async () => {
  await using hospital = await startHospital();
  const answer = Promise.withResolvers();
  hospital.ai.answer = () => answer.promise;
  hospital.admit('P1');
  hospital.chart('P1');
  await hospital.until(1, 'RUNNING');

  // No renewal comes between a jump and the sweep.
  hospital.apps[0].workers = [];
  for (const step of [60, -120]) await hospital.advance(minutes(step));
  answer.resolve({ level: 'NONE' });

  await hospital.until(1, 'DONE');
  expect(hospital.ai.calls).toHaveLength(1);
});

test("when Wardbell's own clock steps back, a crisis rings as before, and the skew is reported", async () => {
  await using hospital = await startHospital({ source: { arrival: false } });
  const feed = await (await hospital.terminal()).feed().ready();
  hospital.admit('P1');
  await hospital.monitor('P1', { hr: 70 });

  await hospital.advance(-minutes(3));
  for (let step = 0; step < 6; step++)
    await hospital.advance(5, () => hospital.chart('P1', { hr: 190 }, { secondsAgo: -minutes(3) }));

  await feed.next({ level: 'CRITICAL', rings: true });
  const { sourceStatus } = await hospital.admin.request('{ sourceStatus { problems } }');
  expect(sourceStatus.problems.join()).toContain('clock');
});
