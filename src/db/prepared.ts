import type { Compilable, CompiledQuery, QueryResult } from 'kysely';
import type { Sql } from './tables.ts';

class Slot {
  readonly name: string;

  constructor(name: string) {
    this.name = name;
  }
}

const SLOTS = new Proxy({}, { get: (_target, name) => new Slot(String(name)) });

/**
 * Building a query costs more than running it, so one that runs all day is built once for each store. `build` gets
 * stand-ins for the arguments, and may only hand them to the query as values.
 */
export function prepared<Args extends object, Row>(
  build: (sql: Sql, args: Args, dialect: 'mysql' | 'sqlite') => Compilable<Row>,
): (sql: Sql, args: Args) => Promise<QueryResult<Row>> {
  const compiled = new WeakMap<object, CompiledQuery<Row>>();
  return (sql, args) => {
    const { adapter } = sql.getExecutor();
    const query = compiled.getOrInsertComputed(adapter, () =>
      build(sql, SLOTS as Args, adapter.supportsReturning ? 'sqlite' : 'mysql').compile(),
    );
    const parameters = query.parameters.map((each) =>
      each instanceof Slot ? args[each.name as keyof Args] : each,
    );
    return sql.executeQuery({ ...query, parameters });
  };
}
