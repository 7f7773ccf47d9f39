import { type MysqlOptions, startMysql } from './mysql.ts';
import { startRabbitmq } from './rabbitmq.ts';
import { startRedis } from './redis.ts';
import type { Server } from './server.ts';

export interface Services extends AsyncDisposable {
  env: { DATABASE_URL: string; REDIS_URL: string; AMQP_URL: string };
  dispose(): Promise<void>;
}

/** The cluster profile's three servers: each one that the environment names as it is, and a private one otherwise. */
export async function ensureServices(mysql?: MysqlOptions): Promise<Services> {
  const started: Server[] = [];
  async function urlOf(variable: string, start: () => Promise<Server>): Promise<string> {
    if (process.env[variable]) return process.env[variable];
    const server = await start();
    started.push(server);
    return server.url;
  }
  async function dispose(): Promise<void> {
    await Promise.all(started.map((server) => server.dispose()));
  }

  const urls = [
    urlOf('DATABASE_URL', () => startMysql(mysql)),
    urlOf('REDIS_URL', startRedis),
    urlOf('AMQP_URL', startRabbitmq),
  ] as const;
  const outcomes = await Promise.allSettled(urls);
  if (outcomes.some(({ status }) => status === 'rejected')) await dispose();
  const [DATABASE_URL, REDIS_URL, AMQP_URL] = await Promise.all(urls);
  return { env: { DATABASE_URL, REDIS_URL, AMQP_URL }, dispose, [Symbol.asyncDispose]: dispose };
}
