import { batchesOf } from '../../../base/batches.ts';
import { seconds } from '../../../base/clock.ts';
import type { Transaction } from '../../../db/database.ts';
import { Escalation } from '../../../db/entities/channel.ts';
import type { Rows, Sql } from '../../../db/tables.ts';
import type { NewPipeline } from '../../../engine/create.ts';
import type { Engine } from '../../../engine/engine.ts';
import type { Notice } from '../../../notices/notice.ts';
import { withCursor } from '../cursor.ts';
import { readFacts } from '../facts.ts';
import { addresseesOf, queueDeliveries } from '../queue.ts';
import { type Addressee, channelLaneName, type ChannelRequest } from '../request.ts';
import { readAddressees } from '../staff.ts';
import { nextStep, type PlannedStep, stepsLeft } from './plan.ts';

type Needs = Pick<Engine, 'config' | 'db' | 'lanes' | 'clock'>;

const BATCH = 500;
/** A page that is reloading is not an empty ward. */
const RECONNECT_TIME = seconds(5);

export const stepsToCome = (sql: Sql, line: string): Rows<'escalation'> =>
  sql.selectFrom('escalation').where('line', '=', line).where('dueAt', 'is not', null);

/** Queues the messages of every step that is due. Each commits with the mark that its step was taken. */
export async function takeDueSteps(deps: Needs, line: string): Promise<void> {
  const now = deps.clock.now();
  const { sql } = deps.db;
  const rows = sql
    .selectFrom('escalation')
    .select(['alertId', 'wardCode', 'roomId'])
    .where('line', '=', line);
  const due = await rows
    .where((eb) => eb.or([eb('dueAt', '<=', now), eb('since', '>', now)]))
    .orderBy('dueAt')
    .execute();
  const early = await rows.where('dueAt', '>', now).where('isFirst', '=', 1).execute();
  const isAttended = early.length > 0 ? await readAttendance(sql, line, now) : () => true;
  const ids = [
    ...new Set([...due, ...early.filter((row) => !isAttended(row))].map(({ alertId }) => alertId)),
  ];
  for (const batch of batchesOf(ids, BATCH))
    await withCursor(deps, line, (tx) => takeSteps(deps, tx, line, batch, { now, isAttended }));
}

type IsAttended = (place: Pick<Escalation, 'wardCode' | 'roomId'>) => boolean;

/** Tells for any place on the line whether a terminal that covers it is online. */
async function readAttendance(sql: Sql, line: string, now: number): Promise<IsAttended> {
  const online = await sql
    .selectFrom('terminal')
    .select(['wardCode', 'roomId'])
    .distinct()
    .where('line', '=', line)
    .where('revokedAt', 'is', null)
    .where('withdrawnAt', 'is', null)
    .where((eb) => eb.or([eb('onlineUntil', '>', now), eb('lastSeenAt', '>', now - RECONNECT_TIME)]))
    .execute();
  const places = new Set(online.map(({ wardCode, roomId }) => JSON.stringify([wardCode, roomId])));
  return ({ wardCode, roomId }) =>
    [wardCode, null].some((ward) => [roomId, null].some((room) => places.has(JSON.stringify([ward, room]))));
}

async function takeSteps(
  deps: Needs,
  tx: Transaction,
  line: string,
  alertIds: string[],
  { now, isAttended }: { now: number; isAttended: IsAttended },
): Promise<void> {
  const config = deps.config.lines[line]!;
  const rows = await tx.em.find(Escalation, { alertId: alertIds });
  const facts = await readFacts(tx.sql, alertIds);
  const taken: { notice: Notice; since: number; step: PlannedStep }[] = [];
  for (const row of rows) {
    const fact = facts.get(row.alertId);
    if (!fact) tx.em.remove(row);
    // A newer notice, which may be the answer, is followed first.
    if (!fact || !('notice' in fact) || fact.notice.seq !== row.seq) continue;
    const { notice } = fact;
    // A clock that was ahead when the alert opened must not put its steps off.
    row.since = Math.min(row.since, now);
    const left = stepsLeft(config, notice, row);
    const until = row.isFirst && !isAttended(row) ? Math.max(now, left[0]?.dueAt ?? now) : now;
    for (const step of left.filter(({ dueAt }) => dueAt <= until)) {
      row.taken = { ...row.taken, [step.number]: notice.level };
      taken.push({ notice, since: row.since, step });
    }
    Object.assign(row, nextStep(config, notice, row));
  }

  const named = taken.flatMap(({ notice, step }) => (step.recipients.length > 0 ? notice.recipientIds : []));
  const staffAt = await readAddressees(tx.sql, named);
  const deliveries = taken.flatMap(({ notice, since, step }) => {
    // A step that would otherwise tell nobody leaves a dead letter.
    const recipientIds =
      notice.recipientIds.length === 0 && step.to.length === 0 ? [''] : notice.recipientIds;
    const tell = (channel: string, addressees: Addressee[]): NewPipeline[] =>
      addressees.map((addressee) => ({
        lane: channelLaneName(channel),
        subjectId: notice.alertId,
        patientKey: notice.patient?.key ?? null,
        wardCode: notice.location.wardCode,
        urgent: notice.level === 'CRITICAL',
        request: {
          news: 'UNANSWERED',
          step: { number: step.number, at: now, seq: notice.seq },
          since,
          ...addressee,
        } satisfies ChannelRequest,
      }));
    return [
      ...step.to.flatMap((channel) => tell(channel, addresseesOf(deps, channel))),
      ...step.recipients.flatMap((channel) =>
        recipientIds.flatMap((id) => tell(channel, staffAt(channel, id))),
      ),
    ];
  });
  await queueDeliveries(deps, tx, deliveries);
}
