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
const WORK = { sweep: { turns: 10, rounds: 8, depth: 1 }, burst: { turns: 5, rounds: 1, depth: 20 } };

const serversFor = (peers) => ['Wardbell', ...(peers ? [...PEERS, 'floor'] : [])];

export async function fanOut({ runs, peers }) {
  const rows = [];
  for (const shape of SHAPES) {
    await using stage = await setStage(shape);
    const costs = await mediansOf(runs, () => deliveryCosts(stage, serversFor(peers)));
    rows.push(compared(`µs a delivery, ${shape.label}`, costs('sweep'), GRAPHQL_PEERS, shape.target));
    rows.push(compared(`µs in bursts of 20, ${shape.label}`, costs('burst'), PEERS, 2));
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
    const crowd = stack.use(await connectAll(stage, protocol, [server.url]));
    contenders.push({ name, server, crowd, costs: { sweep: 0, burst: 0 } });
  }
  await sleep(1500);

  /** Each round brings every terminal `depth` notices. */
  async function takeTurn({ rounds, depth }) {
    const places = Array.from({ length: depth }, () => stage.places).flat();
    const drafts = Array.from({ length: rounds }, () => stage.draft(places));
    const costs = [];
    for (const contender of contenders) costs.push(await costOf(stage, contender, drafts));
    return costs;
  }
  // A turn of each kind warms the servers up.
  for (const work of Object.values(WORK)) await takeTurn(work);
  for (const [kind, work] of Object.entries(WORK)) {
    for (let turn = 0; turn < work.turns; turn++)
      for (const [index, cost] of (await takeTurn(work)).entries())
        contenders[index].costs[kind] += cost / work.turns;
  }
  return Object.fromEntries(contenders.map(({ name, costs }) => [name, costs]));
}

/** Microseconds a delivery. Each notice comes in a Redis message of its own. */
async function costOf(stage, { name, server, crowd }, rounds) {
  const first = crowd.delivered;
  let cpu = 0;
  for (const notices of rounds) {
    const expected = crowd.delivered + (notices.length * stage.terminals.length) / stage.places.length;
    if (name === 'Wardbell') await stage.commit(notices);
    const before = cpuOf(server.pid);
    for (const notice of notices) stage.servers[name].publish(notice);
    await crowd.untilDelivered(expected);
    cpu += cpuOf(server.pid) - before;
  }
  return cpu / (crowd.delivered - first);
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
