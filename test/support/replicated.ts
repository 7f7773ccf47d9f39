// MySQL, Redis and RabbitMQ as a hospital runs them to survive the loss of a server. `stack` owns the servers.
import { Redis } from 'ioredis';
import { createConnection } from 'mysql2/promise';
import { startMysql, startRabbitmq, startRedis } from '../../scripts/services/index.ts';
import { until } from '../chaos/waiting.ts';
import { startProxy } from './proxy.ts';

const hostsOf = (servers) => servers.map(({ port }) => `127.0.0.1:${port}`).join();

export async function askRedis({ url }, ...command) {
  const client = new Redis(url, { retryStrategy: null }).on('error', () => {});
  return client.call(...command).finally(() => client.disconnect());
}

async function tellMysql({ url }, sql) {
  await using connection = await createConnection({ uri: url, multipleStatements: true });
  return (await connection.query(sql))[0];
}

/** A primary and its replica, behind one address that follows the primary, as a virtual IP does. */
export async function startMysqlPair(stack) {
  const pair = await Promise.all(
    [1, 2].map(async (id) => {
      const args = [`--server-id=${id}`, '--gtid-mode=on', '--enforce-gtid-consistency'];
      return stack.use(await startMysql({ args }));
    }),
  );
  const follow = ([primary, replica]) =>
    tellMysql(
      replica,
      `set global super_read_only = on;
       change replication source to source_host = '127.0.0.1', source_port = ${primary.port}, source_user = 'root',
         source_auto_position = 1, get_source_public_key = 1;
       start replica`,
    );
  await follow(pair);
  const address = stack.use(await startProxy(pair[0].url));
  return {
    url: address.url,
    /** The old primary stays up, read-only, and keeps its connections. */
    async switchOver() {
      const [old, next] = pair;
      await tellMysql(old, 'set global super_read_only = on');
      const [{ done }] = await tellMysql(old, 'select @@global.gtid_executed as done');
      await tellMysql(
        next,
        `do wait_for_executed_gtid_set('${done}'); stop replica; reset replica all; set global read_only = off`,
      );
      address.leadTo(next.url);
      await follow(pair.reverse());
    },
  };
}

/** A master, three replicas and three Sentinels, each with an account for Wardbell. */
export async function startSentinels(stack) {
  const settings = ['repl-diskless-sync-delay 0', 'user wardbell on >secret &* +@all'];
  const servers = [stack.use(await startRedis(...settings))];
  while (servers.length < 4)
    servers.push(stack.use(await startRedis(...settings, `replicaof 127.0.0.1 ${servers[0].port}`)));
  /** Sentinel promotes no replica that has yet to reach the master. */
  const untilFollowed = (server, replicas = servers.length - 1) =>
    until(
      'the replicas',
      async () => (await askRedis(server, 'info', 'replication')).match(/online/g).length === replicas,
    );
  await untilFollowed(servers[0]);

  const watch = [
    `monitor ward 127.0.0.1 ${servers[0].port} 2`,
    'down-after-milliseconds ward 2000',
    'failover-timeout ward 5000',
  ].map((line) => `sentinel ${line}`);
  const sentinels = await Array.fromAsync({ length: 3 }, async () =>
    stack.use(await startRedis('user watcher on >other &* +@all', ...watch)),
  );
  for (const sentinel of sentinels)
    await until(
      'the Sentinels',
      async () => (await askRedis(sentinel, 'sentinel', 'sentinels', 'ward')).length === 2,
    );

  return {
    url: `redis://wardbell:secret@${hostsOf(sentinels)}?sentinel=ward&sentinelUsername=watcher&sentinelPassword=other`,
    servers,
    sentinels,
    untilFollowed,
    master: async () => {
      const [, port] = await askRedis(sentinels[2], 'sentinel', 'get-master-addr-by-name', 'ward');
      return servers.find((server) => server.port === Number(port));
    },
  };
}

export async function startRabbitCluster(stack) {
  const nodes = [stack.use(await startRabbitmq())];
  while (nodes.length < 3) nodes.push(stack.use(await startRabbitmq(nodes[0])));
  return { url: `amqp://guest:guest@${hostsOf(nodes)}`, nodes };
}
