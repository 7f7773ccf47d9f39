// What must stay quick at monitor rate: the AI's attention, rings beside heavy reads or a challenger, a start and a takeover.
import { setTimeout as sleep } from 'node:timers/promises';
import { repeat, until } from '../../test/chaos/waiting.ts';
import { never, startEndpoint } from '../../test/support/endpoint.ts';
import { cpuOf, median, memoryOf, percentile, round } from '../support/measure.ts';
import { graphql, tokenFor } from '../support/server.ts';
import { CRISIS, openHospital, range, timeCrises } from './hospital.ts';
import { BEDS_PER_WARD, wardOf } from './monitors.ts';

const [MINUTE, DAY] = [60_000, 86_400_000];

/** 200 patients and 5 calls of 15 s make a round of 10 minutes. The changes come in the second round. */
export async function attention() {
  await using hospital = await openHospital({ callSeconds: () => 15 });
  const { monitors, answers } = hospital;
  const server = await hospital.start();
  await hospital.listen(server);
  monitors.start();
  await sleep(11 * MINUTE);

  // A heart rate of about 105 is past no limit, so only the AI could mind it.
  const changed = range(0, 20).map((count) => count * 10);
  for (const index of changed) {
    monitors.change(index, { hr: 108 });
    await sleep(30_000);
  }
  await sleep(MINUTE);
  const waits = changed.map((index) => {
    const answer = answers.find(({ patientKey, hr }) => patientKey === `P${index}` && hr > 100);
    return ((answer?.at ?? Infinity) - monitors.changes.get(index).firstAt) / 1000;
  });
  const gaps = [...Map.groupBy(answers, ({ patientKey }) => patientKey).values()].flatMap((own) =>
    own.map(({ at }, index) => ((own[index + 1]?.at ?? Date.now()) - at) / 1000),
  );
  const { lineStatus } = await server.admin('{ lineStatus { analyzer reviewSeconds } }');
  return {
    case: 'attention',
    'changed, median s': round(median(waits)),
    'steady, longest s': round(Math.max(...gaps), 0),
    ...lineStatus,
  };
}

export async function boards() {
  await using hospital = await openHospital({});
  const server = await hospital.start({ nodeOptions: ['--max-old-space-size=512'] });
  let acknowledgements = [];
  const rings = await hospital.listen(server, async ({ alertId, seq }, client) => {
    const start = performance.now();
    await client.request(`mutation { acknowledgeAlert(id: "${alertId}", seenSeq: ${seq + 1e6}) { id } }`);
    acknowledgements.push(performance.now() - start);
  });
  await hospital.monitors.writePast(30 * MINUTE, () => {});
  hospital.monitors.start();
  await sleep(70_000);
  async function timeRings(first) {
    acknowledgements = [];
    const delays = await timeCrises(hospital, rings, range(first, 100), MINUTE);
    return [percentile(delays, 0.99), round(percentile(acknowledgements, 0.99), 0)];
  }
  const alone = await timeRings(0);

  const span = (days) =>
    `from: "${new Date(Date.now() - days * DAY).toISOString()}", to: "${new Date().toISOString()}"`;
  const stops = [
    repeat(1000, () =>
      server.admin(
        `{ patientTimeline(patientKey: "P150", ${span(90)}) { stays { readings { time values } } } }`,
      ),
    ),
    repeat(1000, () => server.admin(`{ stats(${span(365)}, groupBy: [DAY]) { alerts } }`)),
  ];
  for (let board = 0; board < 100; board++) {
    const first = (board % 10) * BEDS_PER_WARD;
    const token = await tokenFor(server, { name: `Board ${board}`, wardCode: wardOf(first) });
    const keys = JSON.stringify(range(first, BEDS_PER_WARD).map((index) => `P${index}`));
    stops.push(
      repeat(15_000, () =>
        graphql(
          server.url,
          token,
          `{ vitalTrends(patientKeys: ${keys}) { vitals { code points { time value } } } }`,
        ),
      ),
    );
    await sleep(150);
  }
  const [cpu, start] = [cpuOf(server.pid), performance.now()];
  const beside = await timeRings(100);
  const core = (cpuOf(server.pid) - cpu) / (performance.now() - start) / 10;
  // A request that was refused throws here.
  await Promise.all(stops.map((stop) => stop()));
  return {
    case: 'boards',
    'ring p99 ms': `${alone[0]} → ${beside[0]}`,
    'acknowledgement p99 ms': `${alone[1]} → ${beside[1]}`,
    '% of a core': round(core, 0),
    'peak MB': round(memoryOf(server.pid, 'VmHWM'), 0),
  };
}

/** The challenger agrees, then calls everything CRITICAL, and then hangs. */
export async function challenger() {
  using rival = await startEndpoint({ level: 'NONE' });
  await using hospital = await openHospital({ challenger: { type: 'http', url: rival.url } });
  const rings = await hospital.listen(await hospital.start());
  hospital.monitors.start();
  await sleep(20_000);

  const row = { case: 'challenger' };
  const manners = { agrees: { level: 'NONE' }, CRITICAL: { level: 'CRITICAL' }, hangs: never };
  for (const [index, [manner, answer]] of Object.entries(manners).entries()) {
    rival.answer = answer;
    const [calls, answers] = [rival.calls.length, hospital.answers.length];
    const delays = await timeCrises(hospital, rings, range(index * 50, 50), 30_000);
    row[manner] =
      `ring p50 ${median(delays)} ms, p99 ${percentile(delays, 0.99)}; ` +
      `${hospital.answers.length - answers} live answers, ${rival.calls.length - calls} calls to it`;
  }
  return { ...row, 'rings of the well': rings.filter(({ index }) => index >= 150).length };
}

/** An hour of unread rows, with ten patients in crisis in its last minute. */
export async function start({ patients = 2000 }) {
  const rows = [];
  for (const name of ['first start', 'an hour away']) {
    await using hospital = await openHospital({ patients });
    const { monitors } = hospital;
    if (name === 'an hour away') await runAnHourAgo(hospital);
    const ill = range(0, 10);
    await monitors.writePast(60 * MINUTE, () => ill.forEach((index) => monitors.change(index, CRISIS)));
    monitors.start();

    const startedAt = Date.now();
    const server = await hospital.start();
    const { lineStatus } = await server.admin('{ lineStatus { source lagSeconds } }');
    const rings = await hospital.listen(server);
    await until('the crises', () =>
      ill.every((index) => rings.some((ring) => ring.index === index && ring.level === 'CRITICAL')),
    );
    rows.push({ case: name, 'all rang after s': round((Date.now() - startedAt) / 1000), ...lineStatus });
  }
  return rows;
}

async function runAnHourAgo(hospital) {
  const setBack = 'data:text/javascript,const { now } = Date; Date.now = () => now() - 3_600_000;';
  await using server = await hospital.start({ nodeOptions: ['--import', setBack] });
  await until(
    'a first poll',
    async () => (await server.admin('{ lineStatus { source } }')).lineStatus.source === 'OK',
  );
}

/** The judge is killed while crises come due before, during and after. */
export async function takeover({ patients = 2000 }) {
  await using hospital = await openHospital({ patients });
  const judge = await hospital.start();
  await sleep(3000);
  const rings = await hospital.listen(await hospital.start());
  hospital.monitors.start();
  await sleep(70_000);

  const ill = range(0, 100);
  const kill = sleep(25_000).then(() => process.kill(judge.pid, 'SIGKILL'));
  const delays = await timeCrises(hospital, rings, ill, 30_000);
  await kill;
  const repeats = rings.filter(({ level }) => level === 'CRITICAL').length - ill.length;
  return { case: 'takeover', 'slowest ring s': round(Math.max(...delays) / 1000), repeats };
}

/** Two instances are stopped and started in turn, twice, while crises come due. Each has a terminal while it is up. */
export async function restart({ patients = 200 }) {
  await using hospital = await openHospital({ patients });
  const servers = [await hospital.start(), await hospital.start()];
  const heard = await Promise.all(servers.map((server) => hospital.listen(server)));
  hospital.monitors.start();
  await sleep(30_000);

  const firstRings = () => heard.flat().sort((one, other) => one.at - other.at);
  const timeFrom = async (first) =>
    Math.max(
      ...(await timeCrises(
        hospital,
        { find: (is) => firstRings().find(is) },
        range(first, patients / 2),
        45_000,
      )),
    );
  const alone = await timeFrom(0);
  async function roll() {
    await sleep(17_000);
    for (const index of [0, 1, 0, 1]) {
      await servers[index][Symbol.asyncDispose]();
      servers[index] = await hospital.start();
      heard.push(await hospital.listen(servers[index]));
      await sleep(6000);
    }
  }
  const [during] = await Promise.all([timeFrom(patients / 2), roll()]);
  return { case: 'rolling restart', 'slowest ring ms': `${alone} → ${during}` };
}
