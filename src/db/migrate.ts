import { sql } from 'kysely';
import type { Environment } from '../config/environment.ts';
import { openDatabase } from './open.ts';

export async function migrate(env: Environment): Promise<void> {
  const db = await openDatabase(env, { patient: true });
  try {
    const create = async (): Promise<void> => {
      const tables = await db.sql.introspection.getTables();
      if (tables.length === 0) await db.orm.schema.create();
    };
    if (db.dialect === 'sqlite') return await create();
    await db.sql.connection().execute(async (connection) => {
      await sql`select get_lock(database(), 600)`.execute(connection);
      await create();
    });
  } finally {
    await db.close();
  }
}
