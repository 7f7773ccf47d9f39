import type { Transaction } from '../../db/database.ts';
import { ChannelCursor } from '../../db/entities/channel.ts';
import type { Engine } from '../../engine/engine.ts';

/** A line that has never been followed starts at zero. */
export async function openCursor({ db }: Pick<Engine, 'db'>, line: string): Promise<void> {
  await db.em.upsert(ChannelCursor, { line, seq: 0 }, { onConflictAction: 'ignore' });
}

/** Runs `work` while no other instance can follow the line. A change to the cursor commits with it. */
export function withCursor<Result>(
  { db }: Pick<Engine, 'db'>,
  line: string,
  work: (tx: Transaction, cursor: ChannelCursor) => Promise<Result>,
): Promise<Result> {
  return db.transaction(async (tx) => {
    const query = tx.sql.selectFrom('channel_cursor').selectAll().where('line', '=', line);
    const row = await (db.dialect === 'mysql' ? query.forUpdate() : query).executeTakeFirstOrThrow();
    return work(tx, tx.em.map(ChannelCursor, row));
  });
}
