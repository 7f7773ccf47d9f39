import { execFile } from 'node:child_process';
import { chown } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { freePort } from './processes.ts';
import { ensureProgram } from './programs.ts';
import { startServer, temporaryFolder, type Server } from './server.ts';

const NOBODY = 65534;

/** PostgreSQL, for use as a hospital's source, with the superuser `postgres`. */
export async function startPostgres(): Promise<Server> {
  const [program, initdb] = await Promise.all([ensureProgram('postgres'), ensureProgram('initdb')]);
  const folder = temporaryFolder('postgres');
  const data = join(folder, 'data');
  const port = await freePort();
  const url = `postgres://postgres@127.0.0.1:${port}/postgres`;

  // PostgreSQL refuses to run as root.
  const account = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (account) await chown(folder, account.uid, account.gid);
  const setup = ['--username=postgres', '--auth=trust', '--encoding=UTF8', '--no-locale', '--no-sync'];
  await promisify(execFile)(initdb, [...setup, data], { ...account, cwd: folder });

  return startServer({
    ...account,
    program,
    args: ['-D', data, '-h', '127.0.0.1', '-p', String(port), '-k', folder],
    stopSignal: 'SIGINT',
    url,
    port,
    folder,
    async probe() {
      const client = new pg.Client(url);
      await client.connect();
      await client.end();
    },
  });
}
