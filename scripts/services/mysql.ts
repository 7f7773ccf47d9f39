import { execFile } from 'node:child_process';
import { userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { createConnection } from 'mysql2/promise';
import { freePort } from './processes.ts';
import { ensureProgram } from './programs.ts';
import { startServer, temporaryFolder, type Server } from './server.ts';

const execute = promisify(execFile);

export interface MysqlOptions {
  program?: 'mysqld' | 'mariadbd';
  /** Further server options, such as `--innodb-buffer-pool-size=4G`. */
  args?: string[];
}

/** MySQL (or MariaDB) with default durability, an empty database `wardbell` and the account `root`. */
export async function startMysql({
  program: name = 'mysqld',
  args = [],
}: MysqlOptions = {}): Promise<Server> {
  const program = await ensureProgram(name);
  const folder = temporaryFolder('mysql');
  const port = await freePort();
  const common = ['--no-defaults', `--user=${userInfo().username}`, `--datadir=${join(folder, 'data')}`];

  const { stdout: version } = await execute(program, ['--version']);
  if (version.includes('MariaDB')) {
    const installer = await ensureProgram('mariadb-install-db');
    // The version line starts with the real program's path, which lies in BASE/sbin.
    common.push(`--basedir=${dirname(dirname(version.split(/\s+Ver /)[0]!))}`);
    await execute(installer, [...common, '--auth-root-authentication-method=normal', '--skip-test-db']);
  } else {
    await execute(program, [...common, '--initialize-insecure', '--innodb-flush-method=nosync']);
  }

  return startServer({
    program,
    args: [
      ...common,
      '--bind-address=127.0.0.1',
      `--port=${port}`,
      `--socket=${join(folder, 'socket')}`,
      '--loose-mysqlx=OFF',
      '--max-connections=1000',
      '--innodb-buffer-pool-size=1G',
      ...args,
    ],
    url: `mysql://root@127.0.0.1:${port}/wardbell`,
    port,
    folder,
    async probe() {
      const connection = await createConnection({ host: '127.0.0.1', port, user: 'root' });
      await connection.query('CREATE DATABASE IF NOT EXISTS wardbell').finally(() => connection.end());
    },
  });
}
