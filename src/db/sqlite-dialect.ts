// MikroORM's own dialect for node:sqlite compiles a statement each time it runs, which costs more than most runs do.
import type { SQLInputValue } from 'node:sqlite';
import { type SqliteDatabase, SqliteDialect, type SqliteStatement } from 'kysely';
import { LRUCache } from 'lru-cache';

/** In characters of SQL. The long statements are bulk writes, which seldom come twice and hold on to their values. */
const KEPT = { maxSize: 100_000, maxEntrySize: 2000 };
const GIVES_ROWS = /^\s*(select|pragma|explain|with)|\breturning\b/i;

async function open(file: string): Promise<SqliteDatabase> {
  const database = new (await import('node:sqlite')).DatabaseSync(file);
  const statements = new LRUCache<string, SqliteStatement>({
    ...KEPT,
    sizeCalculation: (_statement, sql) => sql.length,
    memoMethod(sql) {
      const statement = database.prepare(sql);
      return {
        reader: GIVES_ROWS.test(sql),
        all: (values) => statement.all(...(values as SQLInputValue[])),
        run: (values) => statement.run(...(values as SQLInputValue[])),
        iterate: (values) => statement.iterate(...(values as SQLInputValue[])),
      };
    },
  });
  return { prepare: (sql) => statements.memo(sql), close: () => database.close() };
}

export const sqliteDialect = (file: string): SqliteDialect =>
  new SqliteDialect({ database: () => open(file) });
