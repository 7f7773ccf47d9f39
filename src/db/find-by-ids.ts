import type { EntityDictionary, EntityName, Primary } from '@mikro-orm/core';
import type { EntityManager } from '@mikro-orm/sql';
import type { Kysely } from 'kysely';

/** Those that exist, by id. Entities that the transaction has already loaded or created cost no query. */
export async function findByIds<Entity extends { id: string }>(
  em: EntityManager,
  entity: EntityName<Entity>,
  ids: Iterable<string | null>,
): Promise<Map<string, Entity>> {
  const found = new Map<string, Entity>();
  const missing: string[] = [];
  for (const id of new Set(ids)) {
    if (id === null) continue;
    const loaded = em.getUnitOfWork().getById(entity, id as Primary<Entity>);
    if (loaded) found.set(id, loaded);
    else missing.push(id);
  }
  if (missing.length === 0) return found;
  // Every analysis comes this way, and `em.find` takes longer to build this query than the database to answer it.
  const sql = em.getKysely() as unknown as Kysely<Record<string, { id: string }>>;
  const { tableName } = em.getMetadata(entity);
  for (const row of await sql.selectFrom(tableName).selectAll().where('id', 'in', missing).execute())
    found.set(row.id, em.map(entity, row as EntityDictionary<Entity>));
  return found;
}
