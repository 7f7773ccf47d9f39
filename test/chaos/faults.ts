// Every fault that a run can draw. Each one mends what it broke before it returns.
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from 'amqplib';
import { createConnection } from 'mysql2/promise';
import { laneQueue } from '../../src/engine/queues/rabbit-topology.ts';
import { LINES, NAMESPACE, SETTINGS } from './site.ts';
import { DATA_FAULTS, SOURCE_FAULTS } from './source-faults.ts';
import { lasting, until } from './waiting.ts';

/** Leases last 10 s, and are swept each second. */
const PAST_A_LEASE_MS = 14_000;
const WINDOW_MS = SETTINGS.windowSeconds * 1000;

const killServer = (kind) => ({
  name: `kill-${kind}`,
  strikes: kind,
  inject: ({ servers }, chance) =>
    lasting(chance.between(500, 5000), servers[kind].kill, servers[kind].start),
});

/** A stall ends, and lets through what it held. An abandoned connection stays silent for good. */
const linkFaults = (kind) => [
  {
    name: `stall-${kind}`,
    strikes: kind,
    inject({ instances }, chance) {
      const link = chance.pick(instances).links[kind];
      return lasting(chance.between(3000, PAST_A_LEASE_MS), link.stall, link.restore);
    },
  },
  {
    name: `abandon-${kind}`,
    strikes: kind,
    inject: ({ instances }, chance) => chance.pick(instances).links[kind].abandon(),
  },
];

const analyzerFault = (name, manner, ms) => ({
  name: `analyzer-${name}`,
  strikes: 'analyzer',
  inject: ({ analyzer }, chance) =>
    lasting(
      ms ?? chance.between(2000, 5000),
      () => (analyzer.manner = manner),
      () => (analyzer.manner = 'healthy'),
    ),
});

const INSTANCE_FAULTS = [
  {
    name: 'kill-instance',
    strikes: 'instance',
    async inject({ instances }, chance) {
      const instance = chance.pick(instances);
      await lasting(chance.between(0, 3000), () => instance.end('SIGKILL'), instance.start);
      await instance.ready();
    },
  },
  {
    name: 'freeze-during-call',
    strikes: 'instance',
    async inject({ instances, analyzer }) {
      const call = await until('a call', () => analyzer.calls.findLast(({ endedAt }) => !endedAt), {
        everyMs: 5,
      });
      const instance = instances.find(({ name }) => name === call.instance);
      await lasting(PAST_A_LEASE_MS, instance.freeze, instance.thaw);
    },
  },
  {
    name: 'freeze-in-transaction',
    strikes: 'instance',
    async inject({ instances }) {
      // The proxy hears of the request before it passes the answer on, so the lock is taken and never let go.
      const instance = await new Promise((resolve) => {
        const watches = instances.map((each) =>
          each.links.mysql.onRequest((bytes) => {
            if (!bytes.includes('for update')) return;
            watches.forEach((stop) => stop());
            each.freeze();
            resolve(each);
          }),
        );
      });
      await sleep(PAST_A_LEASE_MS);
      instance.thaw();
    },
  },
];

const BROKER_FAULTS = [
  {
    name: 'delete-queue',
    strikes: 'rabbitmq',
    async inject({ servers }, chance) {
      const connection = await connect(servers.rabbitmq.url);
      const channel = await connection.createChannel();
      await channel.deleteQueue(laneQueue(NAMESPACE, chance.pick([...LINES, 'devices'])).name);
      await connection.close();
    },
  },
  {
    name: 'memory-alarm',
    strikes: 'rabbitmq',
    inject({ servers }, chance) {
      const watermark = (fraction) => () =>
        servers.rabbitmq.control('set_vm_memory_high_watermark', fraction);
      return lasting(chance.between(3000, 9000), watermark('0.0000001'), watermark('0.6'));
    },
  },
];

const READ_ONLY_STORE = {
  name: 'read-only-store',
  strikes: 'mysql',
  async inject({ servers }, chance) {
    await using connection = await createConnection(servers.mysql.url);
    const set = (flag) => () => connection.query(`set global ${flag}`);
    await lasting(chance.between(3000, PAST_A_LEASE_MS), set('super_read_only = on'), set('read_only = off'));
  },
};

const FULL_DISK = {
  name: 'full-disk',
  strikes: 'instance',
  inject: ({ instances: [instance] }, chance) =>
    lasting(
      chance.between(3000, PAST_A_LEASE_MS),
      () => instance.limitFiles(1),
      () => instance.limitFiles('unlimited'),
    ),
};

const TERMINAL_FAULTS = [
  {
    name: 'terminal-drops',
    strikes: 'terminals',
    inject: ({ terminals }, chance) => chance.pick(terminals).drop(),
  },
  {
    name: 'terminal-stops-reading',
    strikes: 'terminals',
    inject({ terminals }, chance) {
      const terminal = chance.pick(terminals);
      return lasting(chance.between(3000, 10_000), terminal.stopReading, terminal.resumeReading);
    },
  },
  {
    name: 'terminals-all-reconnect',
    strikes: 'terminals',
    inject: ({ terminals }) => terminals.forEach((terminal) => terminal.drop()),
  },
];

export const FAULTS = [
  ...INSTANCE_FAULTS,
  ...['mysql', 'redis', 'rabbitmq'].flatMap((kind) => [killServer(kind), ...linkFaults(kind)]),
  ...BROKER_FAULTS,
  READ_ONLY_STORE,
  ...SOURCE_FAULTS,
  ...DATA_FAULTS,
  analyzerFault('hangs', 'hanging'),
  analyzerFault('answers-late', 'late'),
  analyzerFault('429', '429'),
  analyzerFault('500', '500'),
  analyzerFault('401', '401'),
  analyzerFault('half-a-body', 'halfBody'),
  analyzerFault('100-mb', 'hugeBody'),
  analyzerFault('down-past-window', 'down', WINDOW_MS + 4000),
  ...TERMINAL_FAULTS,
];

const FAILOVERS = [
  { name: 'mysql-switches-over', strikes: 'mysql', inject: ({ servers }) => servers.mysql.switchOver() },
  {
    name: 'redis-master-dies',
    strikes: 'redis',
    async inject({ servers: { redis } }) {
      const old = await redis.master();
      await old.kill();
      await until('a new master', async () => (await redis.master()) !== old);
      await old.start();
      await redis.untilFollowed(await redis.master());
    },
  },
  {
    name: 'rabbitmq-node-dies',
    strikes: 'rabbitmq',
    inject({ servers }, chance) {
      const node = chance.pick(servers.rabbitmq.nodes);
      return lasting(chance.between(3000, PAST_A_LEASE_MS), node.kill, node.start);
    },
  },
];

const BESIDE_SERVERS = FAULTS.filter(({ strikes }) => !['mysql', 'redis', 'rabbitmq'].includes(strikes));

/** The embedded profile has one process and no servers. */
export const EMBEDDED_FAULTS = [
  ...BESIDE_SERVERS.filter(({ name }) => name !== 'freeze-in-transaction'),
  FULL_DISK,
];

/** Each failover comes as often as the other profile's faults of that server. */
export const REPLICATED_FAULTS = [...BESIDE_SERVERS, ...FAILOVERS, ...FAILOVERS, ...FAILOVERS];
