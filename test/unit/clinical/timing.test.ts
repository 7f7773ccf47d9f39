// Readings whose own time is not the time at which they arrive.
import { expect, test } from 'vitest';
import { bedside, NORMAL } from './bedside.ts';

/** A monitor that sends every 5 s, through a gateway that is 125 s behind. */
function behind(bed, rows) {
  for (const values of rows) {
    bed.wait(5);
    bed.poll([125, values]);
  }
}

test('one artefact from a source that is behind does not ring', () => {
  const bed = bedside();
  behind(bed, [NORMAL, NORMAL, NORMAL, { ...NORMAL, spo2: 60 }, NORMAL]);
  bed.wait(300);
  expect(bed.told()).toEqual([]);
});

test('a single reading from a source that is behind counts two minutes after it came', () => {
  const bed = bedside({ profile: 'theatre' });
  behind(bed, [NORMAL, NORMAL, { sbp: 60 }]);
  bed.wait(119);
  expect(bed.level).toBe('NONE');
  bed.wait(1);
  expect(bed.level).toBe('HIGH');
});

test.each([
  [
    'on a monitor',
    [
      [10, { hr: 70 }],
      [0, { hr: 70 }],
    ],
  ],
  [
    'charted by the hour',
    [
      [7200, { hr: 70 }],
      [3600, { hr: 70 }],
    ],
  ],
])('a cuff pressure taken five minutes ago counts at once for a patient %s', (_, rows) => {
  const bed = bedside({ profile: 'theatre' });
  bed.poll(...rows);
  bed.poll([300, { sbp: 55 }]);
  expect(bed.level).toBe('HIGH');
});

test('a row that is dated ahead hides no later reading from the safety net', () => {
  const bed = bedside({ hasAi: true });
  bed.poll([-280, NORMAL]);
  bed.monitor(2, { ...NORMAL, spo2: 60 });
  expect(bed.told()).toEqual(['OPENED CRITICAL 🔔']);
});

test('rows from a clock that is ahead keep their order and their spacing', () => {
  const bed = bedside({ profile: 'theatre' });
  bed.poll([-120, { spo2: 70 }], [-105, { spo2: 71 }], [10, { spo2: 98 }]);
  expect(bed.alert).toMatchObject({ level: 'CRITICAL', summary: 'SpO2 70% (below 85)' });
});

test('rows of one time from a clock that is ahead stay together across polls', () => {
  const bed = bedside({ profile: 'theatre' });
  bed.poll([-120, { hr: 0 }]);
  bed.wait(1);
  bed.poll([-119, { spo2: 97 }]);
  bed.wait(600);
  expect(bed.told()).toEqual([]);
});

test("another device's row that is dated ahead puts no reading behind the one before it", () => {
  const bed = bedside();
  bed.chart({ map: 80 });
  bed.wait(10);
  bed.poll([0, { map: 30 }], [-200, { temp: 37 }]);
  bed.wait(120);
  expect(bed.level).toBe('HIGH');
});

test("another device's row that is dated ahead does not make a brief artefact sustained", () => {
  const bed = bedside({ profile: 'theatre' });
  bed.monitor(3, NORMAL);
  bed.wait(60);
  bed.poll([0, { spo2: 70 }], [-200, { temp: 37 }]);
  for (const spo2 of [70, 98]) {
    bed.wait(1);
    bed.chart({ spo2 });
  }
  expect(bed.told()).toEqual([]);
});

test('rows of one time from a clock that is ahead stay together when newer ones come with the rest', () => {
  const bed = bedside({ profile: 'theatre' });
  bed.poll([-60, { hr: 0 }]);
  bed.wait(7);
  bed.poll([-53, { spo2: 98 }], [-58, { hr: 0, spo2: 98 }]);
  bed.wait(600);
  expect(bed.told()).toEqual([]);
});
