// Ten thousand terminals on one instance: how late a notice is, and what their coming back all at once costs.
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { percentile, round } from './support/measure.ts';
import { setStage } from './support/stage.ts';
import { connectAll } from './support/terminals.ts';

const BEHIND = 20;
const IDLE_SECONDS = 5;

export async function crowd({ instances }) {
  const rows = [];
  for (const each of [5, 50]) {
    await using stage = await setStage({ field: 'wardCode', places: 200, each });
    await using stack = new AsyncDisposableStack();
    const urls = [];
    for (let count = 0; count < instances; count++)
      urls.push(stack.use(await stage.servers.Wardbell.start()).url);
    const { head, ...delays } = await pushDelays(stage, urls);
    rows.push({ terminals: stage.terminals.length, ...delays, ...(await reconnect(stage, urls, head)) });
  }
  return rows;
}

/** This process plays the writing instance. It goes on for long enough to meet heartbeats and pings. */
async function pushDelays(stage, urls) {
  const { protocol, publish } = stage.servers.Wardbell;
  const delays = [];
  const committedAt = new Map();
  using terminals = await connectAll(stage, protocol, urls, {
    onNotice: ({ seq }) => delays.push(performance.now() - committedAt.get(seq)),
  });
  await sleep(3000);
  for (let index = 0; index < 600; index++) {
    const [notice] = stage.draft([stage.places[index % stage.places.length]]);
    committedAt.set(notice.seq, performance.now());
    await stage.commit([notice]);
    committedAt.set(notice.seq, performance.now());
    publish(notice);
    await sleep(50);
  }
  await terminals.untilDelivered((600 * stage.terminals.length) / stage.places.length);
  return {
    head: committedAt.size,
    'push p50 ms': round(percentile(delays, 0.5)),
    'push p99 ms': round(percentile(delays, 0.99)),
  };
}

async function reconnect(stage, urls, cursor) {
  const queries = async () =>
    Number((await sql`show global status like 'Questions'`.execute(stage.db.sql)).rows[0].Value);
  await stage.commit(stage.draft(Array.from({ length: BEHIND }, () => stage.places).flat()));
  await sleep(3000);
  const idleFrom = await queries();
  await sleep(IDLE_SECONDS * 1000);
  const idleRate = ((await queries()) - idleFrom - 1) / IDLE_SECONDS;

  const [start, before] = [performance.now(), await queries()];
  using terminals = await connectAll(stage, stage.servers.Wardbell.protocol, urls, {
    cursor,
    atOnce: Infinity,
  });
  await terminals.untilDelivered(BEHIND * stage.terminals.length);
  const seconds = (performance.now() - start) / 1000;
  // Presence is written within a second.
  await sleep(Math.ceil(seconds + 1) * 1000 - (performance.now() - start));
  const made = (await queries()) - before - 1;
  return {
    'caught up in s': round(seconds),
    'database queries': made,
    'more than when idle': round(made - idleRate * Math.ceil(seconds + 1), 0),
  };
}
