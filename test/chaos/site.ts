// One hospital with Wardbell installed: servers, instances, source, analyzer and terminals, all on loopback.
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import {
  removeFolder,
  startMysql,
  startRabbitmq,
  startRedis,
  temporaryFolder,
} from '../../scripts/services/index.ts';
import { startKafka } from '../support/kafka.ts';
import { startMysqlPair, startRabbitCluster, startSentinels } from '../support/replicated.ts';
import { startAnalyzer, TIMEOUT_SECONDS } from './analyzer.ts';
import { chanceFor } from './chance.ts';
import { startChannels, STEPS } from './escalation.ts';
import { HL7_LINE } from './gateway.ts';
import { prepareInstance } from './instance.ts';
import { startSource, WARDS } from './source.ts';
import { startTerminal } from './terminal.ts';

export const NAMESPACE = 'chaos';
export const LINES = ['ICU', 'ANES'];

const LANE_SETTINGS = { analyzerConcurrency: 3, analyzerTimeoutSeconds: TIMEOUT_SECONDS, retrySeconds: 0.5 };

/** Minutes become seconds, so that an outage can outlast a window. Leases and heartbeats are the product's own. */
export const SETTINGS = {
  ...LANE_SETTINGS,
  pollSeconds: 0.5,
  patientRefreshSeconds: 2,
  analysisIntervalSeconds: 2,
  windowSeconds: 10,
  fallbackSeconds: 5,
  reconcileSeconds: 4,
  calmSeconds: 3,
};

async function startServers(stack) {
  const started = [startMysql(), startRedis(), startRabbitmq()].map(async (server) =>
    stack.use(await server),
  );
  const [mysql, redis, rabbitmq] = await Promise.all(started);
  return { mysql, redis, rabbitmq };
}

async function startReplicatedServers(stack) {
  const started = [startMysqlPair, startSentinels, startRabbitCluster].map((start) => start(stack));
  const [mysql, redis, rabbitmq] = await Promise.all(started);
  return { mysql, redis, rabbitmq };
}

const SERVERS = { cluster: startServers, replicated: startReplicatedServers, embedded: () => ({}) };

function configOf(source, kafka, settings, channels) {
  const lineOf = (line) => ({
    source: source.configOf(line),
    analyzer: { type: 'http', url: `\${ANALYZER_URL}/${line}` },
    settings,
    escalation: STEPS,
  });
  return {
    lines: {
      ...Object.fromEntries(LINES.map((line) => [line, lineOf(line)])),
      [HL7_LINE]: { hl7: { port: '${HL7_PORT}', timeZone: 'UTC' } },
    },
    channels: channels.config,
    devices: {
      analyzer: { type: 'openai', baseUrl: '${ANALYZER_URL}/devices', model: 'mock' },
      settings: LANE_SETTINGS,
      ...(kafka && { kafka: kafka.config }),
    },
  };
}

/** The source gets a server of its own, since Wardbell's is going to be killed, unless `sourceServerUrl` names one. */
export async function startSite({ seed, profile = 'cluster', settings = SETTINGS, sourceServerUrl }) {
  await using stack = new AsyncDisposableStack();
  const folder = stack.adopt(temporaryFolder('chaos'), removeFolder);
  const [servers, sourceUrl] = await Promise.all([
    SERVERS[profile](stack),
    sourceServerUrl ?? startMysql().then((server) => stack.use(server).url),
  ]);
  const source = stack.use(await startSource(sourceUrl));
  const kafka = stack.use(await startKafka({ mock: true }));
  const analyzer = stack.use(await startAnalyzer(chanceFor(seed, 'analyzer')));
  const channels = stack.use(await startChannels(chanceFor(seed, 'channels')));

  const secrets = { WARDBELL_ADMIN_TOKEN: randomUUID(), WARDBELL_TOKEN_SECRET: randomUUID() };
  const instances = [];
  for (const name of profile === 'embedded' ? ['A'] : ['A', 'B']) {
    // The mock cluster cannot share a topic between two consumers, so only one instance reads it.
    const WARDBELL_CONFIG = join(folder, `${name}.yaml`);
    writeFileSync(WARDBELL_CONFIG, stringify(configOf(source, name === 'A' && kafka, settings, channels)));
    const env = {
      ...secrets,
      WARDBELL_CONFIG,
      WARDBELL_NAMESPACE: NAMESPACE,
      ANALYZER_URL: `${analyzer.url}/${name}`,
    };
    instances.push(stack.use(await prepareInstance(name, { folder, servers, env })));
    instances.at(-1).start();
  }
  await Promise.all(instances.map((instance) => instance.ready()));

  // Each ward's terminal roams between the instances. Each instance also has one that watches a whole line.
  const terminals = [];
  for (const line of LINES) {
    const places = [
      ...WARDS.map((ward) => ({ ward, instances })),
      ...instances.map((each) => ({ instances: [each] })),
    ];
    for (const place of places) {
      const chance = chanceFor(seed, `terminal ${terminals.length}`);
      terminals.push(stack.use(await startTerminal({ line, chance, ...place })));
    }
  }

  const owned = stack.move();
  const site = {
    folder,
    settings,
    servers,
    source,
    kafka,
    analyzer,
    channels,
    instances,
    terminals,
    admin: instances[0].admin,
  };
  return { ...site, [Symbol.asyncDispose]: () => owned.disposeAsync() };
}
