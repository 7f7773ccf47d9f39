// Every operation with all that it can select, on each transport, as the hospital grows. The slowest come first.
import { createClient } from 'graphql-ws';
import { WebSocket } from 'ws';
import { until } from '../test/chaos/waiting.ts';
import { alarmOf, report } from '../test/support/alarms.ts';
import { connectClient } from '../test/support/client.ts';
import { OPERATIONS, requestFor } from '../test/support/operations.ts';
import { median, round, timeEach } from './support/measure.ts';
import { ABNORMAL, startSite } from './support/site.ts';

export async function operations() {
  const rows = new Map(OPERATIONS.map(({ kind, field }) => [field, { operation: `${kind} ${field.name}` }]));
  for (const patients of [200, 1000, 10_000]) {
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
