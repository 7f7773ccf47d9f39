import { Redis } from 'ioredis';
import { freePort } from './processes.ts';
import { ensureProgram } from './programs.ts';
import { startServer, temporaryFolder, type Server } from './server.ts';

export async function startRedis(): Promise<Server> {
  const program = await ensureProgram('redis-server');
  const folder = temporaryFolder('redis');
  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;

  return startServer({
    program,
    args: ['--bind', '127.0.0.1', '--port', String(port), '--dir', folder, '--save', ''],
    url,
    port,
    folder,
    async probe() {
      const client = new Redis(url, { lazyConnect: true, retryStrategy: null });
      client.on('error', () => {}); // connect() reports it
      await client.connect();
      client.disconnect();
    },
  });
}
