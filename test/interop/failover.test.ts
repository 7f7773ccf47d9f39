// Redis behind Sentinel and a cluster of RabbitMQ, each losing the server that Wardbell was using.
import { writeFileSync } from 'node:fs';
import { setInterval as every } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { expect, test } from 'vitest';
import { alarmOf, report } from '../support/alarms.ts';
import { wardbell } from '../support/command.ts';
import { startHospital } from '../support/hospital.ts';
import { askRedis as ask, startRabbitCluster, startSentinels } from '../support/replicated.ts';

const RECOVERING = { timeout: 120_000, interval: 100 };

/** Five alarms a second go to one instance. A terminal on another must hear each ring once, and then its diagnosis. */
async function startTraffic(stack, variables) {
  const hospital = stack.use(
    await startHospital({ devices: {}, prepare: (all) => Object.assign(all, variables) }),
  );
  const other = await hospital.startInstance({ roles: ['api'] });
  const feed = await (await hospital.terminal({ wardCode: 'W1', url: other.url })).feed().ready();
  const heard = (event) => feed.notices.filter((notice) => notice.event === event && notice.alarmId);
  const ids = [];
  let sending = true;
  const sender = (async () => {
    for await (const _ of every(200)) {
      if (!sending) return;
      const id = `a${ids.length}`;
      await report(hospital.admin, alarmOf(id, { deviceId: id, wardCode: 'W1' }));
      ids.push(id);
    }
  })();
  const stop = () => ((sending = false), sender);
  stack.defer(stop);
  return {
    hospital,
    /** Resolves to the seconds until an alarm sent from now on is diagnosed. */
    async flows() {
      const [start, sent] = [performance.now(), ids.length];
      await expect
        .poll(() => heard('UPDATED').some(({ alarmId }) => Number(alarmId.slice(1)) > sent), RECOVERING)
        .toBe(true);
      return ((performance.now() - start) / 1000).toFixed(1);
    },
    async expectEachOnce() {
      await stop();
      await expect.poll(() => heard('UPDATED').length, RECOVERING).toBe(ids.length);
      expect(heard('OPENED').map(({ alarmId }) => alarmId)).toEqual(ids);
      return `${ids.length} alarms each rang once, and were diagnosed`;
    },
  };
}

async function check({ env, content }) {
  writeFileSync(env.WARDBELL_CONFIG, JSON.stringify(content));
  return (await wardbell(['check'], { env })).stdout;
}

test('Sentinel replaces a dead master, a frozen one and a living one, and both instances follow', async ({
  annotate,
}) => {
  await using stack = new AsyncDisposableStack();
  const { url, servers, sentinels, master, untilFollowed } = await startSentinels(stack);
  const traffic = await startTraffic(stack, { REDIS_URL: url });
  const channels = `${traffic.hospital.env.WARDBELL_NAMESPACE}:*`;

  let replicas = servers.length - 1;
  async function failOver(name, fault) {
    const old = await master();
    await untilFollowed(old, replicas--);
    const start = performance.now();
    await fault(old);
    await expect.poll(async () => (await master()).port, RECOVERING).not.toBe(old.port);
    // The database would bring the notices anyway, so look on the new master for both ends of the bus.
    const current = await master();
    await expect
      .poll(
        async () => (await ask(current, 'client', 'list')).match(/ sub=[1-9].* user=wardbell/g).length,
        RECOVERING,
      )
      .toBeGreaterThanOrEqual(2);
    await expect.poll(() => ask(current, 'pubsub', 'channels', channels), RECOVERING).not.toEqual([]);
    const listener = stack.adopt(new Redis(current.url, { retryStrategy: null }), (opened) =>
      opened.disconnect(),
    );
    await listener.on('error', () => {}).psubscribe(channels);
    await new Promise((resolve) => listener.once('pmessage', resolve));
    for (const { deps } of traffic.hospital.apps)
      await expect.poll(() => deps.bus.healthy(), RECOVERING).toBe(true);
    await annotate(`${name}: on the new master after ${((performance.now() - start) / 1000).toFixed(1)} s`);
    await traffic.flows();
  }

  await traffic.flows();
  await failOver('killed, with the first Sentinel', (old) => Promise.all([old.kill(), sentinels[0].kill()]));
  await failOver('frozen', (old) => old.signal('SIGSTOP'));
  await failOver('on request', () =>
    expect.poll(() => ask(sentinels[2], 'sentinel', 'failover', 'ward'), RECOVERING).toBe('OK'),
  );

  expect(await ask(sentinels[2], 'client', 'list')).toContain('user=watcher');
  await annotate(await traffic.expectEachOnce());
  expect(await check(traffic.hospital)).toMatch(/^ok +Redis/m);
});

test('analyses go on when a node of RabbitMQ is killed, and when the next freezes', async ({ annotate }) => {
  await using stack = new AsyncDisposableStack();
  const { url, nodes } = await startRabbitCluster(stack);
  const cluster = JSON.parse(await nodes[0].control('cluster_status', '--formatter', 'json'));
  expect(cluster.running_nodes).toHaveLength(3);
  const traffic = await startTraffic(stack, { AMQP_URL: url });
  await traffic.flows();

  await nodes[0].kill();
  await annotate(`killed: diagnoses again after ${await traffic.flows()} s`);
  expect((await check(traffic.hospital)).match(/^\w+(?= +RabbitMQ)/gm)).toEqual(['FAIL', 'ok', 'ok']);
  await nodes[0].start();
  await traffic.flows();
  nodes[1].signal('SIGSTOP');
  await annotate(`frozen: diagnoses again after ${await traffic.flows()} s`);

  await annotate(await traffic.expectEachOnce());
});
