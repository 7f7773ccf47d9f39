// HL7 over MLLP: messages per CPU-second beside HAPI, and the time from a deciding message to its terminal.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ensureJars, freePort, launch } from '../scripts/services/index.ts';
import { connectMllp, resultsMessage } from '../src/evaluation/recordings/gateway.ts';
import { repeat, until } from '../test/chaos/waiting.ts';
import { connectClient } from '../test/support/client.ts';
import { createStorage } from '../test/support/storage.ts';
import { cpuOf, percentile, round } from './support/measure.ts';
import { startWardbell, tokenFor } from './support/server.ts';

const PATIENTS = 2000;
const CONNECTIONS = 50;
const ALERTS = 300;
/** By count as well as time, so that a compiler gets its work done on a slow machine too. */
const WARM_UP = { seconds: 20, observations: 1_000_000 };
const PEER = join(import.meta.dirname, '../test/interop/hl7');
const CALM = {
  hr: 75,
  pulse: 75,
  spo2: 96,
  rr: 15,
  sbp: 125,
  dbp: 70,
  map: 88,
  temp: 36.8,
  etco2: 38,
  cvp: 8,
};

/** The values wander, so that they compress no better than a monitor's. */
function messageOf(index, observations, overrides = {}) {
  const values = {};
  for (const [name, usual] of Object.entries(CALM))
    values[name] = round(usual * (0.98 + Math.random() * 0.04), name === 'temp' ? 1 : 0);
  for (let extra = 10; extra < observations; extra++)
    values[`measure_${extra}`] = round(extra + Math.random() * 3);
  const patient = {
    key: `P${index}`,
    name: 'Doe',
    ward: `W${Math.floor(index / 50)}`,
    room: null,
    bed: String(index),
    age: 60,
  };
  return resultsMessage(patient, { time: Date.now(), values: { ...values, ...overrides } });
}

async function deliver(connection, message) {
  const answer = await connection.send(message);
  if (!/MSA\|[AC]A\|/.test(answer)) throw new Error(`A message was refused: ${answer}`);
}

async function startLine(profile, instances = 1) {
  await using stack = new AsyncDisposableStack();
  const storage = stack.use(await createStorage(profile));
  const servers = [];
  while (servers.length < instances) {
    const port = await freePort();
    const line = { hl7: { port, timeZone: 'UTC' }, rules: { placementSeconds: 86_400 } };
    servers.push(Object.assign(stack.use(await startWardbell(storage, { lines: { ICU: line } })), { port }));
  }
  const owned = stack.move();
  const isJudged = async () =>
    (await servers[0].admin('{ lineStatus(productLine: "ICU") { lagSeconds } }')).lineStatus.lagSeconds < 1.5;
  return {
    ...servers[0],
    servers,
    caughtUp: () => until('the judge', isJudged, { everyMs: 200 }),
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
}

async function startHapi(validates) {
  const [port, storage] = [await freePort(), await createStorage('embedded')];
  const args = [
    '-cp',
    await ensureJars(join(PEER, 'pom.xml')),
    join(PEER, 'Receiver.java'),
    String(port),
    String(validates),
  ];
  const child = launch({
    program: 'java',
    args,
    cwd: storage.folder,
    logFile: join(storage.folder, 'hapi.log'),
  });
  await child.waitUntil(async () => (await connectMllp(port))[Symbol.dispose]());
  return {
    port,
    pid: child.pid,
    [Symbol.asyncDispose]: () => child.end('SIGKILL').then(() => storage[Symbol.asyncDispose]()),
  };
}

/** Each connection has its own patients, and awaits each acknowledgement. Gives how many were sent. */
async function flood(connections, observations, seconds) {
  const end = performance.now() + seconds * 1000;
  let count = 0;
  await Promise.all(
    connections.map(async (connection, first) => {
      for (let index = first; performance.now() < end; index += connections.length, count++)
        await deliver(connection, messageOf(index % PATIENTS, observations));
    }),
  );
  return count;
}

async function connectAll(stack, count, servers) {
  return Array.fromAsync({ length: count }, async (_, index) =>
    stack.use(await connectMllp(servers[index % servers.length].port)),
  );
}

async function perCpuSecond(start, observations, seconds) {
  await using server = await start();
  using stack = new DisposableStack();
  const connections = await connectAll(stack, CONNECTIONS, [server]);
  for (let warm = 0; warm < WARM_UP.observations;)
    warm += observations * (await flood(connections, observations, WARM_UP.seconds));
  await server.caughtUp?.();
  const before = cpuOf(server.pid);
  const count = await flood(connections, observations, seconds);
  await server.caughtUp?.();
  const rate = round(count / ((cpuOf(server.pid) - before) / 1e6), 0);
  console.error(`${observations} observations: ${count} messages, ${rate} for each CPU-second`);
  return rate;
}

async function cost({ peers, seconds }) {
  const rows = [];
  for (const observations of [10, 60]) {
    const row = { case: `${observations} observations: messages per CPU-second` };
    row.Wardbell = await perCpuSecond(() => startLine('embedded'), observations, seconds);
    if (peers) {
      row.HAPI = await perCpuSecond(() => startHapi(true), observations, seconds);
      row['HAPI, no validation'] = await perCpuSecond(() => startHapi(false), observations, seconds);
      row.ratio = round(row.Wardbell / row.HAPI, 2);
    }
    rows.push(row);
  }
  return rows;
}

/**
 * Every patient reports once a second. Some fall to an SpO2 of 70, and the first of their messages that is 15 s after
 * the fall decides. The time runs from when that one was due to be sent, so a sender that is held up counts.
 */
async function latencyOf(profile, instances, seconds) {
  await using line = await startLine(profile, instances);
  using stack = new DisposableStack();
  const connections = await connectAll(stack, CONNECTIONS, line.servers);
  await flood(connections, 10, 5);
  // The first instance has the judge, so the terminal is on the other.
  const terminal = stack.use(connectClient(line.servers.at(-1).url, await tokenFor(line, {})));
  const feed = await terminal.feed().ready();

  const start = performance.now();
  const fallsAt = (index) =>
    index % 6 === 0 && index / 6 < ALERTS ? start + (15 + ((index / 6) * seconds) / ALERTS) * 1000 : Infinity;
  const dueAt = new Map();
  const turns = connections.map(() => Promise.resolve());
  let sent = 0;
  const stop = repeat(2, () => {
    for (; sent < ((performance.now() - start) * PATIENTS) / 1000; sent++) {
      const [index, due] = [sent % PATIENTS, start + (sent * 1000) / PATIENTS];
      const isLow = due >= fallsAt(index);
      const message = messageOf(index, 10, isLow ? { spo2: 70 } : {});
      if (isLow) dueAt.set(`P${index} ${/\|(\d{14}\.\d+)/.exec(message)[1]}`, due);
      const own = index % CONNECTIONS;
      turns[own] = turns[own].then(() => deliver(connections[own], message));
      turns[own].catch(() => {}); // thrown at the end
    }
  });

  await sleep(15_000);
  const [cpuBefore, measuredFrom] = [line.servers.map(({ pid }) => cpuOf(pid)), performance.now()];
  const delays = [];
  while (delays.length < ALERTS) {
    const { patient, vitals } = await feed.next({ event: 'OPENED', kind: 'CLINICAL' });
    const decidedBy = vitals.find(({ code }) => code === 'spo2').time.replaceAll(/[-:TZ]/g, '');
    delays.push(performance.now() - dueAt.get(`${patient.key} ${decidedBy}`));
  }
  const cpu = line.servers.reduce((sum, { pid }, index) => sum + cpuOf(pid) - cpuBefore[index], 0);
  const cores = round(cpu / 1000 / (performance.now() - measuredFrom), 2);
  await stop();
  await Promise.all(turns);
  return {
    case: `${PATIENTS} patients at 1 Hz, ${instances === 1 ? profile : `${instances} instances`}`,
    'p50 ms': round(percentile(delays, 0.5)),
    'p99 ms': round(percentile(delays, 0.99)),
    cores,
    'one connection, per second': round((await flood([connections[0]], 10, 10)) / 10, 0),
  };
}

export const HL7_PARTS = {
  'hl7-cost': cost,
  'hl7-embedded': async ({ seconds }) => [await latencyOf('embedded', 1, seconds)],
  'hl7-cluster': async ({ seconds }) => [await latencyOf('cluster', 2, seconds)],
};

/** Over a minute, so that the filing of readings into chunks is in every figure. */
export async function hl7({ peers, parts = Object.keys(HL7_PARTS), minutes = 1.25 }) {
  const rows = [];
  for (const part of parts) {
    rows.push(...((await HL7_PARTS[part]?.({ peers, seconds: minutes * 60 })) ?? []));
    console.error(JSON.stringify(rows.at(-1)));
  }
  return rows;
}
