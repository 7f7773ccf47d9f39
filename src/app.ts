// Wires the parts together, by role. Each part is stopped in the reverse of the order that it started in.
import { v7 as uuid } from 'uuid';
import { type Deps, openAccess } from './access/access.ts';
import { type Clock, seconds, systemClock } from './base/clock.ts';
import { createLog, type Log } from './base/log.ts';
import { Metrics } from './base/metrics.ts';
import { Repeater } from './base/repeater.ts';
import type { Config } from './config/load.ts';
import { findNewerMigration, migrate } from './db/migrate.ts';
import { openDatabase } from './db/open.ts';
import { outlastOutage } from './db/outlast.ts';

import { devicesLane } from './care/devices/lane.ts';
import { openBus } from './engine/bus.ts';
import { startListener } from './inputs/hl7/listener.ts';
import { trafficOf } from './inputs/messages/traffic.ts';
import { channelsJobName, hasChannels } from './jobs/channels.ts';
import { allJobs } from './jobs/index.ts';
import { relayJobName } from './jobs/pipelines.ts';
import { JobRunner } from './jobs/runner.ts';
import { judgeJobName } from './jobs/stays.ts';
import { followTimetable } from './jobs/timetable.ts';
import { keepBrokenMessage } from './admin/pipelines/broken-messages.ts';
import { Lanes } from './engine/lanes.ts';
import { MemoryQueue } from './engine/queues/memory.ts';
import type { Queue } from './engine/queues/queue.ts';
import type { Probes } from './server/health.ts';
import { type ServerOptions, startServer } from './server/index.ts';
import { startOfLane, followShadow } from './care/alerts/shadow.ts';
import { analysisLane } from './care/analysis/lane.ts';
import { hearOverviews } from './care/judge/overview.ts';
import { LOG_CHANNEL, openLogs } from './care/log/batch.ts';
import { challengerLane } from './care/trial/challenger.ts';
import { noticeChannel } from './notices/notice.ts';
import { channelLanes } from './outputs/channels/lanes.ts';
import { startKafkaWorker } from './workers/kafka-worker.ts';
import { PipelineWorker } from './workers/pipeline-worker.ts';

export const ROLES = ['api', 'jobs', 'workers'] as const;
export type Role = (typeof ROLES)[number];

/** Says which lane's outbox has something new. */
const OUTBOX_CHANNEL = 'outbox';

export interface AppOptions extends Pick<ServerOptions, 'routes' | 'webFolder'> {
  roles?: readonly Role[];
  clock?: Clock;
  log?: Log;
}

export interface App {
  url: string;
  deps: Deps;
  jobs: JobRunner | null;
  workers: PipelineWorker[];
  /** Where each line listens for HL7. */
  hl7Ports: Record<string, number>;
  /** Resolves if a newer version migrates the database. This one must then be stopped. */
  superseded: Promise<Error>;
  stop(): Promise<void>;
}

type AtStop = (step: () => unknown) => void;

/** Resolves once the database has answered. Until then the probes say that it waits. No other server is waited for. */
export async function startApp(config: Config, options: AppOptions = {}): Promise<App> {
  const {
    roles = ROLES,
    clock = systemClock,
    log = createLog(config.env.logLevel),
    routes,
    webFolder,
  } = options;
  const steps: (() => unknown)[] = [];
  const atStop: AtStop = (step) => void steps.push(step);
  async function stop(): Promise<void> {
    for (const step of steps.splice(0).reverse()) {
      await Promise.resolve()
        .then(step)
        .catch((err: unknown) => log.warn({ err }, 'A part did not stop cleanly'));
    }
  }

  try {
    const server = await startServer(config.env);
    atStop(() => server.stop());
    const deps = await openDeps(config, clock, log, atStop);
    const instanceId = uuid();
    const probes: Probes = { bus: () => (deps.bus.healthy() ? 'OK' : 'DEGRADED') };
    const app: App = {
      url: server.url,
      deps,
      jobs: null,
      workers: [],
      hl7Ports: {},
      superseded: watchFormat(deps, atStop),
      stop,
    };

    if (roles.includes('jobs') || roles.includes('workers')) {
      const queue = await openQueue(deps);
      atStop(() => queue.close());
      probes.queue = () => queue.health();
      for (const line of Object.keys(config.lines)) await outlastOutage(log, () => followShadow(deps, line));
      if (roles.includes('workers'))
        app.workers = await startWorkers(deps, queue, instanceId, probes, atStop);
      if (roles.includes('jobs')) app.jobs = await startJobs(deps, queue, instanceId, atStop);
    }
    if (roles.includes('api')) app.hl7Ports = await startListening(deps, atStop);
    server.serve(deps, { api: roles.includes('api'), probes, routes, webFolder });
    atStop(() => server.stop());
    return app;
  } catch (error) {
    await stop();
    throw error;
  }
}

async function openDeps(config: Config, clock: Clock, log: Log, atStop: AtStop): Promise<Deps> {
  const db = await openDatabase(config.env);
  atStop(() => db.close());
  const bus = openBus(config.env, log);
  atStop(() => bus.close());
  const lanes = new Lanes(db, clock).on('issued', (lane) => bus.publish(OUTBOX_CHANNEL, lane));

  // Lanes hold on to this object, and nothing uses them before it has its access.
  const deps = { config, clock, log, metrics: new Metrics(), db, bus, lanes } as Deps;
  for (const line of Object.keys(config.lines)) lanes.add(await analysisLane(deps, line));
  for (const [line, { challenger }] of Object.entries(config.lines))
    if (challenger) lanes.add(await challengerLane(deps, line, challenger));
  if (config.devices) lanes.add(devicesLane(deps));
  for (const lane of channelLanes(deps)) lanes.add(lane);

  deps.access = await outlastOutage(log, async () => {
    await migrate(config.env);
    await lanes.open((name, known) => startOfLane(config, name, known));
    await openLogs(deps);
    return openAccess(deps);
  });
  atStop(() => deps.access.close());
  for (const line of Object.keys(config.lines)) atStop(await hearOverviews(deps, line));

  atStop(keepLooking(seconds(1), () => lanes.refresh()));
  atStop(keepLooking(seconds(3), () => db.checkWrites()));
  return deps;
}

/** Returns the way to stop. Whatever needs the database will report an outage, so a look that fails says nothing. */
function keepLooking(everyMs: number, look: () => Promise<unknown>): () => void {
  const looks = new Repeater(async () => {
    await Promise.allSettled([look()]);
  });
  return followTimetable(
    () => everyMs,
    () => void looks.run(),
  );
}

function watchFormat({ db }: Deps, atStop: AtStop): Promise<Error> {
  const { promise, resolve } = Promise.withResolvers<Error>();
  const look = (): Promise<void> => findNewerMigration(db).then((newer) => newer && resolve(newer));
  atStop(keepLooking(seconds(3), look));
  return promise;
}

async function openQueue(deps: Deps): Promise<Queue> {
  const { cluster, namespace } = deps.config.env;
  if (!cluster) return new MemoryQueue();
  const { RabbitQueue } = await import('./engine/queues/rabbit.ts');
  return new RabbitQueue({
    url: cluster.amqpUrl,
    namespace,
    lanes: deps.lanes.names,
    log: deps.log,
    onDeadLetter: (letter) => keepBrokenMessage(deps, letter),
  });
}

async function startWorkers(
  deps: Deps,
  queue: Queue,
  id: string,
  probes: Probes,
  atStop: AtStop,
): Promise<PipelineWorker[]> {
  const workers = deps.lanes.names.map((name) => new PipelineWorker(deps, queue, deps.lanes.get(name), id));
  atStop(() => Promise.all(workers.map((worker) => worker.stop())));
  if (deps.config.devices?.kafka) {
    const consumer = await startKafkaWorker(deps, deps.config.devices.kafka);
    atStop(() => consumer.stop());
    probes.kafka = () => consumer.health();
  }
  return workers;
}

async function startListening(deps: Deps, atStop: AtStop): Promise<App['hl7Ports']> {
  const traffic = trafficOf(deps);
  const timer = setInterval(() => void traffic.write(), seconds(1));
  atStop(() => (clearInterval(timer), traffic.write()));
  const ports: App['hl7Ports'] = {};
  for (const [line, { hl7 }] of Object.entries(deps.config.lines)) {
    if (!hl7) continue;
    const listener = await startListener(deps, line, hl7);
    atStop(() => listener.stop());
    ports[line] = listener.port;
  }
  return ports;
}

async function startJobs(deps: Deps, queue: Queue, id: string, atStop: AtStop): Promise<JobRunner> {
  const runner = new JobRunner(deps, id, allJobs(deps, queue));
  atStop(() => runner.stop());
  atStop(await deps.bus.subscribe(OUTBOX_CHANNEL, (lane) => runner.wake(relayJobName(lane.toString()))));
  atStop(await deps.bus.subscribe(LOG_CHANNEL, (line) => runner.wake(judgeJobName(line.toString()))));
  for (const line of hasChannels(deps.config) ? Object.keys(deps.config.lines) : [])
    atStop(await deps.bus.subscribe(noticeChannel(line), () => runner.wake(channelsJobName(line))));
  await runner.start();
  return runner;
}
