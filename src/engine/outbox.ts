import type { Engine } from './engine.ts';
import { OutboxRow, type Pipeline } from '../db/entities/pipeline.ts';
import { prepared } from '../db/prepared.ts';
import { bit, type Rows, type Sql } from '../db/tables.ts';
import type { LaneTransaction } from './lane.ts';
import type { Queue } from './queues/queue.ts';

const RELAY_BATCH = 500;

/** Has a message for the pipeline published when it is due. A second message for one pipeline is harmless. */
export function issue(tx: LaneTransaction, pipeline: Pipeline, notBefore: number): void {
  const dueAt = Math.max(notBefore, tx.now);
  pipeline.issuedAt = dueAt;
  const { lane, id: pipelineId, urgent } = pipeline;
  tx.em.create(OutboxRow, { lane, pipelineId, urgent, dueAt, sentAt: null });
  tx.wakeRelay(lane);
}

export const unsentMessages = (sql: Sql, lane: string): Rows<'outbox'> =>
  sql.selectFrom('outbox').where('lane', '=', lane).where('sentAt', 'is', null);

const selectDue = prepared((sql, { lane, now }: { lane: string; now: number }) =>
  unsentMessages(sql, lane)
    .select(['id', 'pipelineId', 'urgent'])
    .where('dueAt', '<=', now)
    .orderBy('dueAt')
    .orderBy('id')
    .limit(RELAY_BATCH),
);

/** Publishes what is due. Rows count as sent only once the broker has confirmed them, however long that takes. */
export async function relayOutbox({ db, clock }: Engine, queue: Queue, lane: string): Promise<void> {
  for (;;) {
    const publishedAt = clock.now();
    const { rows } = await selectDue(db.sql, { lane, now: publishedAt });
    if (rows.length === 0) return;

    await queue.publish(
      lane,
      rows.map(({ pipelineId, urgent }) => ({ pipelineId, urgent: urgent === bit(true), publishedAt })),
    );
    const ids = rows.map(({ id }) => id);
    await db.sql.updateTable('outbox').set({ sentAt: clock.now() }).where('id', 'in', ids).execute();
    if (rows.length < RELAY_BATCH) return;
  }
}
