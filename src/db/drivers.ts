import { mkdirSync } from 'node:fs';
import type { Socket } from 'node:net';
import { dirname } from 'node:path';
import { EntityCaseNamingStrategy } from '@mikro-orm/core';
import { MySqlDriver } from '@mikro-orm/mysql';
import { MikroORM, SqliteDriver } from '@mikro-orm/sql';
import { CompiledQuery, MysqlDialect, type MysqlPool } from 'kysely';
import { createPool, type Pool, type PoolConnection } from 'mysql2';
import { seconds } from '../base/clock.ts';
import { ENTITIES } from './entities/index.ts';
import { mysqlOptions } from './mysql-options.ts';
import { MYSQL_SESSION } from './mysql-session.ts';
import { sqliteDialect } from './sqlite-dialect.ts';

/** The server drops a silent session after this long, so a frozen process loses its locks. */
const SERVER_PATIENCE_SECONDS = 7;
/** We drop idle connections before the server does, so that no query meets one that is closing. */
const IDLE_MS = seconds(4);
/** A query with no answer for this long is on a stalled connection. */
const STALLED_MS = seconds(12);

const shared = {
  entities: Object.values(ENTITIES),
  namingStrategy: EntityCaseNamingStrategy,
  ensureDatabase: false,
  // A batched update has a CASE for each row in each column, so its cost grows with the square of this.
  batchSize: 100,
  // Its messages quote queries, and with them patients' names.
  logger: (): void => {},
};

export async function openSqlite(file: string): Promise<MikroORM> {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const orm = new MikroORM({
    ...shared,
    driver: SqliteDriver,
    dbName: file,
    driverOptions: sqliteDialect(file),
  });
  await orm.connect();
  for (const pragma of ['busy_timeout = 5000', 'journal_mode = wal', 'synchronous = full']) {
    await orm.em.execute(`pragma ${pragma}`);
  }
  return orm;
}

const pools = new WeakMap<MikroORM, Pool>();

/** MikroORM does not give back a pool that it was handed. Undefined on SQLite. */
export const poolOf = (orm: MikroORM): Pool | undefined => pools.get(orm);

/** `patient` lifts the time limits, for migrations and other work that may rightly take minutes. */
export async function openMysql(url: string, { patient = false } = {}): Promise<MikroORM> {
  const session = [
    ...MYSQL_SESSION,
    ...(patient
      ? []
      : [
          `set session wait_timeout = ${SERVER_PATIENCE_SECONDS}, ` +
            `net_write_timeout = ${SERVER_PATIENCE_SECONDS}, innodb_lock_wait_timeout = 10`,
        ]),
  ];
  // MikroORM would make the pool with an older mysql2 of its own, which does not know allowPublicKeyRetrieval.
  const pool = createPool({
    ...mysqlOptions(url),
    connectionLimit: 16,
    connectTimeout: seconds(5),
    timezone: 'Z',
    dateStrings: true,
    supportBigNumbers: true,
    decimalNumbers: true,
    trace: false,
  });
  if (!patient) dropSilentConnections(pool);
  const dialect = new MysqlDialect({
    pool: pool as unknown as MysqlPool,
    async onCreateConnection(connection) {
      for (const statement of session) await connection.executeQuery(CompiledQuery.raw(statement));
    },
  });
  const orm = new MikroORM({ ...shared, driver: MySqlDriver, clientUrl: url, driverOptions: dialect });
  pools.set(orm, pool);
  await orm.connect();
  return orm;
}

/** mysql2 waits for ever on a link that stalls without closing. */
function dropSilentConnections(pool: Pool): void {
  const socketOf = (connection: PoolConnection): Socket =>
    (connection as unknown as { stream: Socket }).stream;
  pool.on('connection', (connection) => {
    const socket = socketOf(connection);
    socket.on('timeout', () =>
      socket.destroy(Object.assign(new Error('The database stopped answering'), { code: 'ETIMEDOUT' })),
    );
  });
  pool.on('acquire', (connection) => socketOf(connection).setTimeout(STALLED_MS));
  pool.on('release', (connection) => socketOf(connection).setTimeout(IDLE_MS));
}
