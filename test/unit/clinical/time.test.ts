import { describe, expect, test } from 'vitest';
import { latestVitals, screen, skewOf } from '../../../src/clinical/index.ts';
import { bedside, hours, minutes, WELL } from './bedside.ts';

describe.each([1, 5, 60])('at a pace of %d s', (pace) => {
  test.each([-hours(8), -hours(1), -minutes(3), minutes(2), hours(8)])(
    'a crisis rings though the clock has just stepped by %d s',
    (step) => {
      const bed = bedside({ pace }).run(minutes(10)).begin().run(minutes(4), { spo2: 78 }, step);

      expect(bed.heard.at(-1)).toMatch(/CRITICAL/);
      expect(bed.sounds.at(-1).after).toBeLessThanOrEqual(20 + 2 * pace);
      expect(skewOf(bed.watch)).toBe(step * 1000);
    },
  );

  test('a source that has always been 8 hours behind is judged', () => {
    expect(bedside({ pace }).run(minutes(3), { spo2: 78 }, -hours(8)).alert.level).toBe('CRITICAL');
  });

  test('a row from next year hides none that follow it', () => {
    const bed = bedside({ pace }).run(minutes(5)).run(pace, {}, hours(9000)).begin().run(120, { spo2: 78 });

    expect(bed.sounds).toMatchObject([{ level: 'CRITICAL', after: Math.max(15, pace) }]);
    expect(skewOf(bed.watch)).toBe(0);
  });

  test('a backlog that is read beside live rows changes no alert', () => {
    const bed = bedside({ pace }).run(minutes(5));
    for (let old = -hours(1); old < -minutes(30); old++) {
      expect(bed.read({ ...WELL, spo2: 60 }, old).counted).toBe(false);
      if (old % 100 === 0) bed.run(pace);
    }

    expect(bed.sounds).toEqual([]);
  });
});

test.each([5, 10])('a hold goes on when our own clock is put right %d s into it', (into) => {
  const behind = minutes(26);
  const bed = bedside({ pace: 1 }).run(minutes(5), {}, behind).begin().run(into, { spo2: 78 }, behind);
  bed.policy.now += behind * 1000;
  bed.run(30, { spo2: 78 });

  expect(bed.sounds).toMatchObject([{ level: 'CRITICAL', after: behind + 15 }]);
});

test('the first cuff after the clock was set back counts', () => {
  const noLine = { sbp: null, dbp: null, map: null };
  const bed = bedside()
    .run(5, { ...noLine, nibp_sbp: 120 })
    .run(minutes(5), noLine)
    .run(60, noLine, -hours(1));

  expect(bed.read({ nibp_sbp: 60 }, -hours(1)).heard).toEqual(['OPENED HIGH']);
});

test('two devices whose clocks differ by ten minutes lose neither a sensor nor a crisis', () => {
  const bed = bedside();
  const both = (seconds, monitor) => {
    for (let elapsed = 0; elapsed < seconds; elapsed += 5)
      bed
        .read({ rr: 14 })
        .read({ hr: 70, spo2: 98, map: 80, ...monitor }, -600)
        .wait(5);
  };
  both(minutes(20));
  expect(bed.alerts).toEqual([]);

  both(60, { spo2: 78 });
  expect(bed.heard).toEqual(['OPENED CRITICAL']);
});

test('a back-dated entry counts only if it is the newest of its vital, and under 4 hours old', () => {
  const charted = () => bedside({ pace: 3600 }).run(hours(2)).read(WELL);

  expect(charted().read({ sbp: 60 }, -minutes(10))).toMatchObject({ counted: false, heard: [] });
  expect(charted().read({ temp: 41 }, -hours(5))).toMatchObject({ counted: false, heard: [] });
  expect(charted().read({ temp: 41 }, -hours(3))).toMatchObject({ counted: true, heard: ['OPENED HIGH'] });
});

test('a second value for one time corrects the first', () => {
  const bed = bedside().run(60);
  for (let round = 0; round < 20; round++) bed.read({ spo2: 60 }).read(WELL).wait(5);

  expect(bed.sounds).toEqual([]);
  expect(latestVitals(bed.watch)).toContainEqual(expect.objectContaining({ code: 'spo2', value: 98 }));
});

test('old readings are screened at their worst', () => {
  const { listing, policy } = bedside();
  const stretch = (low) =>
    Array.from({ length: 60 }, (_, index) => ({
      time: policy.now - hours(9) * 1000 + index * 5000,
      values: { ...WELL, spo2: low.includes(index) ? 70 : 98 },
    }));

  expect(screen(stretch([20, 21, 22, 23]), listing, policy)).toMatchObject({
    level: 'CRITICAL',
    findings: [{ code: 'SPO2_LOW' }],
  });
  expect(screen(stretch([20, 40]), listing, policy).level).toBe('NONE');
});

test('a crisis stays one when the clock that dates its arrival steps back', () => {
  const bed = bedside({ pace: 1 }).run(60).run(20, { spo2: 70 });

  bed.policy.now -= 10_000;
  bed.run(5, { spo2: 70 }, 10);

  expect(bed.judgement.level).toBe('CRITICAL');
});
