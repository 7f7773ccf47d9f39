// A whole hospital: a MySQL source, an analyzer that answers at once, and Wardbell with every role.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { openWardDatabase, WARD_SOURCE } from '../../src/evaluation/recordings/ward-database.ts';
import { repeat, until } from '../../test/chaos/waiting.ts';
import { completion, DIAGNOSIS } from '../../test/support/endpoint.ts';
import { createMysqlDatabase, createStorage } from '../../test/support/storage.ts';
import { startWardbell } from './server.ts';

export const NORMAL = { hr: 75, spo2: 98, rr: 14, sbp: 120, temp: 36.8 };
/** The rules see a rise in it, and the analyzer calls it HIGH. */
export const ABNORMAL = { ...NORMAL, hr: 140, rr: 30 };
export const wardOf = (index) => `W${Math.floor(index / 50)}`;

export async function startSite({
  patients = 0,
  settings,
  profile = 'cluster',
  instances = 1,
  nodeOptions = [],
  line: ownKeys = {},
  channels = {},
}) {
  await using stack = new AsyncDisposableStack();
  const storage = stack.use(await createStorage(profile));
  const { url, query } = stack.use(await createMysqlDatabase());
  const source = stack.use(await openWardDatabase(url));
  const admit = (indexes) =>
    source.admit(
      indexes.map((index) => ({
        key: `P${index}`,
        name: `Patient ${index}`,
        bed: String(index),
        room: null,
        ward: wardOf(index),
        age: 60,
        profile: null,
      })),
    );
  const everyone = [...Array(patients).keys()];
  await admit(everyone);

  const analyzer = { calls: 0 };
  const endpoint = createServer((request, response) => {
    const answer = ({ latest }) => {
      analyzer.calls++;
      response.end(
        JSON.stringify(latest ? { level: latest.hr.value > 130 ? 'HIGH' : 'NONE' } : completion(DIAGNOSIS)),
      );
    };
    json(request).then(answer, () => response.destroy());
  });
  await once(endpoint.listen(0, '127.0.0.1'), 'listening');
  stack.defer(() => endpoint.close().closeAllConnections());
  analyzer.url = `http://127.0.0.1:${endpoint.address().port}`;

  const line = {
    source: { url, ...WARD_SOURCE },
    analyzer: { type: 'http', url: analyzer.url },
    settings,
    rules: { placementSeconds: 86_400 },
    ...ownKeys,
  };
  const config = {
    lines: { ICU: line },
    devices: { analyzer: { type: 'openai', baseUrl: analyzer.url, model: 'mock' } },
    channels,
    metrics: { public: true },
  };
  const servers = [];
  for (let count = 0; count < instances; count++)
    servers.push(stack.use(await startWardbell(storage, config, { nodeOptions })));
  const [server] = servers;
  const metric = async (name) =>
    Number(
      new RegExp(`^wardbell_${name}\\S* (\\S+)`, 'm').exec(
        await (await fetch(`${server.url}/metrics`)).text(),
      )[1],
    );
  await until('the patients to be listed', async () => (await metric('patients')) === patients, {
    everyMs: 500,
  });

  const chart = (indexes, values = NORMAL) =>
    source.chart(indexes.map((index) => ({ key: `P${index}`, time: Date.now(), values })));
  const owned = stack.move();
  return {
    storage,
    server,
    servers,
    source,
    analyzer,
    everyone,
    admit,
    chart,
    /** In one commit, so that nothing can be read before this resolves. */
    chartEveryone: () =>
      query('insert into vital (pid, taken_at, ??) select pid, ?, ? from patient', [
        Object.keys(NORMAL),
        new Date(),
        Object.values(NORMAL),
      ]),
    metric,
    /** Each patient gets a row every so many seconds, spread evenly. Returns the way to stop that. */
    startMonitors(everySeconds, valuesOf = () => NORMAL) {
      const start = Date.now();
      let written = 0;
      return repeat(100, () => {
        const rows = [];
        for (; written < (((Date.now() - start) / 1000) * patients) / everySeconds; written++) {
          rows.push({
            key: `P${written % patients}`,
            time: Date.now(),
            values: valuesOf(written % patients),
          });
        }
        return source.chart(rows);
      });
    },
    async untilIdle() {
      const idle = async () =>
        (
          await server.admin('{ backlog(productLine: "ICU") { running oldestWaitingSeconds } }')
        ).backlog.every((each) => each.running + each.oldestWaitingSeconds === 0);
      await until('the analyses', idle);
    },
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
}
