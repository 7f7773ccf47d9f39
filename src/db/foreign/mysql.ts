import type { Socket } from 'node:net';
import { MysqlDialect, type MysqlPool } from 'kysely';
import { FixedOffsetZone } from 'luxon';
import mysql, { type PoolConnection, type RowDataPacket } from 'mysql2/promise';
import { minutes } from '../../base/clock.ts';
import { type Driver, type SessionOptions, SESSIONS } from './driver.ts';
import { mysqlOptions } from '../mysql-options.ts';
import { SourceZone } from './times.ts';

/** A TIMESTAMP is an instant, but MySQL shows and takes it without the session's offset. */
const instant = (text: string, offset: string): object => ({
  toString: () => text + offset,
  toSqlString: () => mysql.escape(text),
});

export function openMysql(url: string, { timeoutMs, timeZone }: SessionOptions): Driver {
  const pool = mysql.createPool({
    ...mysqlOptions(url),
    connectionLimit: SESSIONS,
    connectTimeout: timeoutMs,
    charset: 'utf8mb4',
    dateStrings: true,
    supportBigNumbers: true,
    trace: false,
    flags: ['-LOCAL_FILES'],
  });
  const zone = new SourceZone(timeZone);
  const offsets = new WeakMap<object, string>();

  /** An offset rather than the zone's name, since few servers have their zone tables loaded. */
  async function prepare(session: PoolConnection, offset: string): Promise<void> {
    if (offsets.get(session.connection) === offset) return;
    const [[server]] = await session.query<RowDataPacket[]>('SELECT version() AS version');
    const limit = String(server?.version).includes('MariaDB')
      ? `max_statement_time = ${timeoutMs / 1000}`
      : `max_execution_time = ${timeoutMs}`;
    await session.query('SET SESSION TRANSACTION READ ONLY');
    // Without autocommit every poll would see one old snapshot. The driver escapes values with backslashes.
    await session.query(
      `SET SESSION ${limit}, autocommit = 1, time_zone = '${offset}', ` +
        "sql_mode = REPLACE(@@sql_mode, 'NO_BACKSLASH_ESCAPES', '')",
    );
    offsets.set(session.connection, offset);
  }

  return {
    dialect: new MysqlDialect({ pool: pool.pool as unknown as MysqlPool }),
    async run({ sql, parameters }, deadline) {
      const session = await pool.getConnection();
      const drop = (): void => {
        session.destroy();
        (session.connection as unknown as { stream: Socket }).stream.destroy();
      };
      deadline.addEventListener('abort', drop);
      try {
        deadline.throwIfAborted();
        const offset = FixedOffsetZone.instance(zone.offsetAt(Date.now()) / minutes(1)).formatOffset(
          0,
          'short',
        );
        await prepare(session, offset);
        const [rows, fields] = await session.query<RowDataPacket[]>(sql, [...parameters]);
        for (const { name, columnType } of fields) {
          if (columnType !== mysql.Types.TIMESTAMP) continue;
          for (const row of rows) row[name] &&= instant(row[name], offset);
        }
        return { columns: fields.map(({ name }) => name), rows };
      } finally {
        deadline.removeEventListener('abort', drop);
        session.release();
      }
    },
    close: () => pool.end(),
  };
}
