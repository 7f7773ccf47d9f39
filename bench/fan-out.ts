// The feed beside its peers: what a delivery and a connection cost the server.
import { setTimeout as sleep } from 'node:timers/promises';
import { compared, interleave } from './support/compare.ts';
import { cpuOf, settledMemoryOf } from './support/measure.ts';
import { setStage } from './support/stage.ts';
import { connectAll } from './support/terminals.ts';

const GRAPHQL_PEERS = ['Yoga + jit', 'Mercurius'];
const PEERS = [...GRAPHQL_PEERS, 'Socket.IO'];
const SHAPES = [
  { label: '40 wards of 50', field: 'wardCode', places: 40, each: 50, target: 2 },
  { label: '1,000 rooms of 2', field: 'roomId', places: 1000, each: 2, target: 1.5 },
];

export async function fanOut({ runs, peers }) {
  const rows = [];
  for (const shape of SHAPES) {
    await using stage = await setStage(shape);
    const costs = await interleave(['Wardbell', ...(peers ? [...PEERS, 'floor'] : [])], runs, (name) =>
      deliveryCosts(stage, name),
    );
    rows.push(compared(`µs a delivery, ${shape.label}`, costs('sweep'), GRAPHQL_PEERS, shape.target));
    rows.push(compared(`µs in bursts of 20, ${shape.label}`, costs('burst'), PEERS, 2));
  }
  return rows;
}

async function deliveryCosts(stage, name) {
  const { start, protocol, publish } = stage.servers[name];
  stage.rewind();
  await using server = await start();
  using crowd = await connectAll(stage, protocol, [server.url]);
  await sleep(1500);

  /** Each round brings every terminal `depth` notices, each in a Redis message of its own. */
  async function costOf(rounds, depth) {
    const deliveries = stage.terminals.length * depth;
    let cpu = 0;
    for (let round = 0; round < rounds; round++) {
      const notices = stage.draft(Array.from({ length: depth }, () => stage.places).flat());
      const expected = crowd.delivered + deliveries;
      if (name === 'Wardbell') await stage.commit(notices);
      const before = cpuOf(server.pid);
      for (const notice of notices) publish(notice);
      await crowd.untilDelivered(expected);
      cpu += cpuOf(server.pid) - before;
    }
    return cpu / (rounds * deliveries);
  }
  // Both kinds of work warm the server up first.
  await costOf(10, 1);
  await costOf(1, 20);
  // Long enough for a full garbage collection to count for its share, and no more.
  return { sweep: await costOf(80, 1), burst: await costOf(4, 20) };
}

export async function memory({ runs, peers }) {
  await using stage = await setStage({ field: 'wardCode', places: 200, each: 50 });
  const costs = await interleave(['Wardbell', ...(peers ? [...PEERS, 'floor'] : [])], runs, async (name) => {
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
