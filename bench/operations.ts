// Every operation with all that it can select, on each transport, as the hospital grows. The slowest come first.
import { join } from 'node:path';
import { createClient } from 'graphql-ws';
import { createConnection } from 'mysql2/promise';
import { WebSocket } from 'ws';
import { until } from '../test/chaos/waiting.ts';
import { alarmOf, report } from '../test/support/alarms.ts';
import { connectClient } from '../test/support/client.ts';
import { run } from '../test/support/command.ts';
import { OPERATIONS, requestFor } from '../test/support/operations.ts';
import { median, round, timeEach } from './support/measure.ts';
import { WARDBELL } from './support/server.ts';
import { ABNORMAL, startSite } from './support/site.ts';

const SIZES = [200, 1000, 10_000];

export async function operations() {
  const rows = new Map(OPERATIONS.map(({ kind, field }) => [field, { operation: `${kind} ${field.name}` }]));
  for (const patients of SIZES) {
    await using site = await startSite({ patients, settings: { analyzerConcurrency: 50 } });
    const { url } = site.server;
    const token = site.storage.env.WARDBELL_ADMIN_TOKEN;
    using admin = connectClient(url, token);
    const subjects = await fillWithWork(site, admin);
    const socket = createClient({
      url: `${url}/graphql`,
      webSocketImpl: WebSocket,
      lazy: false,
      connectionParams: { authorization: `Bearer ${token}` },
    });

    const transports = {
      http: (request) =>
        admin.request(request.query, request.variables, {
          transport: request.query.startsWith('subscription') ? 'sse' : 'http',
        }),
      sse: (request) => admin.request(request.query, request.variables, { transport: 'sse' }),
      async ws(request) {
        for await (const result of socket.iterate(request)) return result;
      },
    };
    for (const operation of OPERATIONS) {
      for (const [name, send] of Object.entries(transports).slice(0, patients === 10_000 ? 3 : 1)) {
        // Some are refused, such as a replay of what is DONE. That is timed too.
        const times = await timeEach(15, () => send(requestFor(operation, subjects)).catch(() => {}));
        rows.get(operation.field)[`${name} ${patients}`] = round(median(times));
      }
    }
    await socket.dispose();
  }
  return [...rows.values()].toSorted((one, other) => other['http 10000'] - one['http 10000']);
}

/** The database queries of each paged list. Jobs add their own now and then, so the fewest of 15 tries counts. */
export async function pages() {
  await using site = await startSite({ patients: 1000, settings: { analyzerConcurrency: 50 } });
  using admin = connectClient(site.server.url, site.storage.env.WARDBELL_ADMIN_TOKEN);
  const subjects = await fillWithWork(site, admin);
  for (const { kind, field } of OPERATIONS.filter(({ field }) => /^(register|createApi)/.test(field.name))) {
    const { query, variables } = requestFor({ kind, field }, subjects);
    for (let count = 0; count < 100; count++) await admin.request(query, variables);
  }
  const db = await createConnection(site.storage.env.DATABASE_URL);
  const queries = async () => Number((await db.query("show global status like 'Questions'"))[0][0].Value);
  const rows = [];
  for (const operation of OPERATIONS.filter(({ field }) => field.args.some(({ name }) => name === 'first'))) {
    const row = { list: operation.field.name };
    for (const first of [2, 100]) {
      const { query, variables } = requestFor(operation, { ...subjects, first });
      const counts = [];
      while (counts.length < 15) {
        const before = await queries();
        row.items = (await admin.request(query, variables))[row.list].nodes.length;
        counts.push((await queries()) - before - 1);
      }
      row[`queries for ${first}`] = Math.min(...counts);
    }
    rows.push(row);
  }
  await db.end();
  return rows;
}

/** Seconds from start to exit, on the embedded profile. */
export async function commands() {
  const rows = new Map();
  for (const patients of SIZES) {
    await using site = await startSite({
      patients,
      profile: 'embedded',
      settings: { analyzerConcurrency: 50 },
    });
    const { folder, env } = site.storage;
    using admin = connectClient(site.server.url, env.WARDBELL_ADMIN_TOKEN);
    await fillWithWork(site, admin);
    await site.server[Symbol.asyncDispose]();
    const copy = join(folder, 'copy.sqlite');
    for (const args of [
      ['--help'],
      ['check'],
      ['migrate'],
      ['rebuild-stats'],
      ['backup', copy],
      ['restore', copy],
    ]) {
      const [command] = args;
      const WARDBELL_DATA = command === 'restore' ? join(folder, 'restored') : folder;
      const [ms] = await timeEach(1, async () => {
        const { code, stdout, stderr } = await run(process.execPath, [WARDBELL, ...args], {
          env: { ...env, WARDBELL_DATA },
        });
        // The site's account may write, which `check` rightly fails.
        if (code !== 0 && !stdout.includes('passed.')) throw new Error(`${command} failed: ${stderr}`);
      });
      rows.set(command, { command, ...rows.get(command), [`s at ${patients}`]: round(ms / 1000, 2) });
    }
  }
  return [...rows.values()];
}

/** Everyone has been analysed, and one in ten has an alert. */
async function fillWithWork(site, admin) {
  await site.chart(
    site.everyone.filter((index) => index % 10 === 0),
    ABNORMAL,
  );
  await site.chart(site.everyone.filter((index) => index % 10 > 0));
  await until('the analyses', () => site.analyzer.calls >= site.everyone.length);
  const alarm = alarmOf('a1', { wardCode: 'W0' });
  await report(admin, alarm);
  await site.untilIdle();
  const { alerts, pipelines } = await admin.request(
    '{ alerts(patientKey: "P0") { nodes { id } } pipelines(patientKey: "P0") { nodes { id } } }',
  );
  const { registerTerminal } = await admin.request(
    'mutation { registerTerminal(input: { productLine: "ICU", name: "Bench" }) { license } }',
  );
  const licence = { ...registerTerminal, mac: '02:00:00:00:00:01', productLine: 'ICU' };
  return { licence, patientKey: 'P0', alertId: alerts.nodes[0].id, pipelineId: pipelines.nodes[0].id, alarm };
}
