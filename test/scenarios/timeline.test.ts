import { expect, test } from 'vitest';
import { acknowledge, minutes, shelve, startHospital } from '../support/hospital.ts';

const TIMELINE = `query ($from: DateTime!, $to: DateTime!) {
  patientTimeline(wardCode: "W1", bedNo: "7", from: $from, to: $to) {
    explanations { reason rang detail }
    stays { placements { profile } readings { values rejected } analyses { request answer }
      notices { recipients { name offline receivedAt readAt acknowledgedAt } } } } }`;

async function startBed(options?) {
  const hospital = await startHospital(options);
  const terminal = await hospital.terminal();
  hospital.admit('P1');
  await hospital.runJobs();
  const from = new Date(hospital.clock.now()).toISOString();
  const timeline = async () =>
    (
      await hospital.admin.request(TIMELINE, {
        from,
        to: new Date(hospital.clock.now() + 1000).toISOString(),
      })
    ).patientTimeline;
  return Object.assign(hospital, { station: terminal, timeline });
}

const CASES = {
  NO_DATA: (bed) => bed.advance(minutes(20)),
  REJECTED_VALUE: (bed) => bed.assess('P1', 'NONE', { spo2: 0, hr: 70 }),
  async REPEAT(bed) {
    await bed.station.feed().ready();
    await bed.assess('P1', 'HIGH');
    await bed.assess('P1', 'HIGH');
  },
  async SHELVED(bed) {
    const feed = await bed.station.feed().ready();
    await bed.assess('P1', 'HIGH');
    await shelve(bed.station, await feed.next(), minutes(30));
    await bed.assess('P1', 'HIGH');
  },
  DEAD_PIPELINE: (bed) => bed.assess('P1', 400),
  async SHADOW(bed) {
    await bed.admin.request(
      'mutation { updateSettings(productLine: "ICU", input: { shadowWards: ["W1"] }) { shadow } }',
    );
    await bed.runJobs();
    await bed.assess('P1', 'HIGH');
  },
  async TERMINAL_OFFLINE(bed) {
    await bed.assess('P1', 'MEDIUM');
    await bed.advance(minutes(1));
  },
};

test.for(Object.keys(CASES))(
  'the timeline gives %s as the reason, and none of the others',
  async (reason) => {
    await using bed = await startBed();

    await CASES[reason](bed);

    const { explanations } = await bed.timeline();
    expect(explanations.filter((each) => each.reason in CASES)).toMatchObject([{ reason, rang: false }]);
  },
);

test('it holds the readings, the exchange with the AI, and who received, read and acknowledged', async () => {
  await using bed = await startBed();
  const feed = await bed.station.feed().ready();
  await bed.assess('P1', 'HIGH', { hr: 140, spo2: 0 });
  const notice = await feed.next();
  const recipient = async () => (await bed.timeline()).stays[0].notices[0].recipients[0];
  const [at, never] = [expect.any(String), null];

  await bed.station.request(`mutation { confirmDelivery(cursor: ${feed.cursor}) }`);
  expect(await recipient()).toEqual({
    name: 'Station',
    offline: false,
    receivedAt: at,
    readAt: never,
    acknowledgedAt: never,
  });
  await acknowledge(bed.station, notice);
  expect(await recipient()).toMatchObject({ readAt: never, acknowledgedAt: at });
  await bed.station.request(`mutation { markRead(noticeIds: ["${notice.id}"]) }`);
  expect(await recipient()).toMatchObject({ readAt: at });

  expect((await bed.timeline()).stays).toMatchObject([
    {
      placements: [{ profile: 'adult' }],
      readings: [{ values: { hr: 140 }, rejected: { spo2: 0 } }],
      analyses: [{ request: bed.ai.calls[0].body, answer: { level: 'HIGH' } }],
    },
  ]);
});
