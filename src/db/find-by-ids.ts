import type { EntityName, FilterQuery, Primary } from '@mikro-orm/core';
import type { EntityManager } from '@mikro-orm/sql';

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
  if (missing.length > 0) {
    const rows = await em.find(entity, { id: { $in: missing } } as unknown as FilterQuery<Entity>);
    for (const row of rows) found.set(row.id, row);
  }
  return found;
}
