import { Migration } from '@mikro-orm/migrations';
import { MySqlDriver } from '@mikro-orm/mysql';

/** As in columns.ts. A `?` after a type allows null. */
const TYPES: Record<string, string> = {
  uuid: 'varchar(36)',
  key: 'varchar(120)',
  word: 'varchar(40)',
  text: 'text',
  json: 'longtext',
  count: 'int',
  time: 'bigint',
  flag: 'tinyint(1)',
};

/** Lists of columns have commas between their names. */
export interface TableDefinition {
  columns: string;
  /** Left out where a column is `serial`. */
  primary?: string;
  uniques?: Record<string, string>;
  indexes?: Record<string, string>;
}

const quoted = (names: string): string => names.replaceAll(/\w+/g, '`$&`');

/** One definition of a table serves SQLite, MySQL and MariaDB. */
export abstract class TablesMigration extends Migration {
  /** MySQL cannot undo DDL, so each statement is safe to repeat after a crash. */
  protected async createTables(tables: Record<string, TableDefinition>): Promise<void> {
    const collation = this.driver instanceof MySqlDriver ? await this.#byteCollation() : null;
    const serial = collation
      ? 'bigint unsigned not null auto_increment primary key'
      : 'integer not null primary key autoincrement';

    for (const [table, { columns, primary, uniques = {}, indexes = {} }] of Object.entries(tables)) {
      const parts = [...columns.matchAll(/(\w+) (\w+)(\?)?/g)].map(([, name, type = '', nullable]) =>
        type === 'serial'
          ? `\`${name}\` ${serial}`
          : `\`${name}\` ${TYPES[type]} ${nullable ? 'null' : 'not null'}`,
      );
      if (primary) parts.push(`primary key (${quoted(primary)})`);
      const keys = [
        ...Object.entries(uniques).map(([name, on]) => ({ kind: 'unique index', name, on: quoted(on) })),
        ...Object.entries(indexes).map(([name, on]) => ({ kind: 'index', name, on: quoted(on) })),
      ];

      if (collation) {
        parts.push(...keys.map(({ kind, name, on }) => `${kind} ${name} (${on})`));
        this.addSql(
          `create table if not exists \`${table}\` (${parts.join(', ')}) engine InnoDB collate ${collation}`,
        );
      } else {
        this.addSql(`create table \`${table}\` (${parts.join(', ')})`);
        for (const { kind, name, on } of keys) this.addSql(`create ${kind} ${name} on \`${table}\` (${on})`);
      }
    }
  }

  /** Identifiers compare byte for byte, trailing spaces too, as they do on SQLite. */
  async #byteCollation(): Promise<string> {
    const [server] = await this.execute('select version() as version');
    return String(server?.version).includes('MariaDB') ? 'utf8mb4_nopad_bin' : 'utf8mb4_0900_bin';
  }
}
