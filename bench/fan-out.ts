// The feed beside its peers: what a delivery and a connection cost the server.
import { setTimeout as sleep } from 'node:timers/promises';
import { compared, interleave, mediansOf } from './support/compare.ts';
import { cpuOf, settledMemoryOf } from './support/measure.ts';
import { setStage } from './support/stage.ts';
import { connectAll } from './support/terminals.ts';

const GRAPHQL_PEERS = ['Yoga + jit', 'Mercurius'];
const PEERS = [...GRAPHQL_PEERS, 'Socket.IO'];
const SHAPES = [
  { label: '40 wards of 50', field: 'wardCode', places: 40, each: 50, target: 2 },
  { label: '1,000 rooms of 2', field: 'roomId', places: 1000, each: 2, target: 1.5 },
];

/** Enough for a full garbage collection to count for its share. */
const SWEEPS = { turns: 10, rounds: 8, depth: 1 };
const BURSTS = { turns: 5, rounds: 1, depth: 20 };
/** Wardbell's heartbeats come once in this time. */
const IDLE_SECONDS = 15;

const serversFor = (peers) => ['Wardbell', ...(peers ? [...PEERS, 'floor'] : [])];

export async function fanOut({ runs, peers }) {
  const rows = [];
  for (const shape of SHAPES) {
    await using stage = await setStage(shape);
    const costs = await mediansOf(runs, () => deliveryCosts(stage, serversFor(peers)));
    rows.push(compared(`µs a delivery, ${shape.label}`, costs('sweep'), GRAPHQL_PEERS, shape.target));
    rows.push(compared(`µs in bursts of 20, ${shape.label}`, costs('burst'), PEERS, 2));
    rows.push(compared(`ms until a burst is through, ${shape.label}`, costs('burstMs'), PEERS, null));
    rows.push(compared(`ms of CPU in an idle second, ${shape.label}`, costs('idle'), PEERS, null));
  }
  return rows;
}

/** The machine's speed drifts within a minute, so all servers stay up and take short turns. */
async function deliveryCosts(stage, names) {
  await using stack = new AsyncDisposableStack();
  const contenders = [];
  for (const name of names) {
    const { start, protocol } = stage.servers[name];
    const server = stack.use(await start());
    contenders.push({ name, server, crowd: stack.use(await connectAll(stage, protocol, [server.url])) });
  }
  await sleep(1500);

  /** Each round brings every terminal `depth` notices. The result is each server's means, by name. */
  async function takeTurns({ turns, rounds, depth }) {
    const places = Array.from({ length: depth }, () => stage.places).flat();
    const means = Object.fromEntries(names.map((name) => [name, { cpu: 0, ms: 0 }]));
    for (let turn = 0; turn < turns; turn++) {
      const drafts = Array.from({ length: rounds }, () => stage.draft(places));
      for (const contender of contenders) {
        for (const notices of drafts) {
          const { cpu, ms } = await deliver(stage, contender, notices);
          means[contender.name].cpu += cpu / (turns * rounds);
          means[contender.name].ms += ms / (turns * rounds);
        }
      }
      contenders.push(contenders.shift());
    }
    return means;
  }
  // A turn of each kind warms the servers up.
  for (const work of [SWEEPS, BURSTS]) await takeTurns({ ...work, turns: 1 });
  const [sweeps, bursts] = [await takeTurns(SWEEPS), await takeTurns(BURSTS)];

  const before = Object.fromEntries(
    contenders.map(({ name, server }) => [name, { server, cpu: cpuOf(server.pid) }]),
  );
  await sleep(IDLE_SECONDS * 1000);
  const figuresOf = (name) => ({
    sweep: sweeps[name].cpu,
    burst: bursts[name].cpu,
    burstMs: bursts[name].ms,
    idle: (cpuOf(before[name].server.pid) - before[name].cpu) / 1000 / IDLE_SECONDS,
  });
  return Object.fromEntries(names.map((name) => [name, figuresOf(name)]));
}

/** Microseconds of CPU a delivery, and the time until the last. Each notice is a Redis message of its own. */
async function deliver(stage, { name, server, crowd }, notices) {
  const deliveries = (notices.length * stage.terminals.length) / stage.places.length;
  const expected = crowd.delivered + deliveries;
  if (name === 'Wardbell') await stage.commit(notices);
  const [before, start] = [cpuOf(server.pid), performance.now()];
  for (const notice of notices) stage.servers[name].publish(notice);
  await crowd.untilDelivered(expected);
  return { cpu: (cpuOf(server.pid) - before) / deliveries, ms: performance.now() - start };
}

export async function memory({ runs, peers }) {
  await using stage = await setStage({ field: 'wardCode', places: 200, each: 50 });
  const costs = await interleave(serversFor(peers), runs, async (name) => {
    const { start, protocol } = stage.servers[name];
    await using server = await start();
    // One connection first, so that code which loads on first use does not count.
    using _first = await connectAll({ ...stage, terminals: stage.terminals.slice(0, 1) }, protocol, [
      server.url,
    ]);
    const [before, cpu] = [await settledMemoryOf(server.pid), cpuOf(server.pid)];
    using _crowd = await connectAll(stage, protocol, [server.url]);
    const connecting = (cpuOf(server.pid) - cpu) / stage.terminals.length;
    return {
      connecting,
      kilobytes: (((await settledMemoryOf(server.pid)) - before) * 1024) / stage.terminals.length,
    };
  });
  return [
    compared('KB a connection, at 10,000', costs('kilobytes'), PEERS, 2),
    compared('µs to connect and subscribe', costs('connecting'), PEERS, null),
  ];
}
