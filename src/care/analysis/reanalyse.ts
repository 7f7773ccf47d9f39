import { z } from 'zod';
import { audit } from '../../access/audit.ts';
import type { Caller } from '../../access/caller.ts';
import { authorize, onlyLine, within } from '../../access/scope.ts';
import { hours, isoTime, seconds } from '../../base/clock.ts';
import { Refusal } from '../../base/errors.ts';
import { checkInput, reasonText } from '../../base/input.ts';
import { MAX_PAGE } from '../../base/page.ts';
import { UNFINISHED_STATES, type Vital } from '../../base/vocabulary.ts';
import { inUsualUnit, isPossible } from '../../clinical/index.ts';
import { Pipeline } from '../../db/entities/pipeline.ts';
import { Stay } from '../../db/entities/stay.ts';
import type { Sql } from '../../db/tables.ts';
import { createPipeline, type NewPipeline } from '../../engine/create.ts';
import type { Engine } from '../../engine/engine.ts';
import { type LinePolicy, presentPolicy } from '../alerts/policy.ts';
import type { ReceivedReading } from '../log/batch.ts';
import { cutBySpan } from '../log/chunks.ts';
import { readReadings } from '../log/read.ts';
import { profileOfStay } from '../stays/changes.ts';
import { bodyOf, rowOf, type StoredRequest } from './request.ts';

const MOST_READINGS = 50_000;
/** A monitor may be sending this long before the list has its patient. */
const BEFORE_ADMISSION = hours(24);

export interface Reanalysis {
  productLine?: string | null;
  patientKey: string;
  from: number;
  to: number;
  reason: string;
}

const tooLong = (): Refusal =>
  new Refusal(
    'BAD_USER_INPUT',
    `Choose a shorter time: at most ${MAX_PAGE} windows and ${MOST_READINGS} readings.`,
  );

/** Analyses a patient's stored readings again, a window at a time. One that is already waiting is not doubled. */
export async function reanalyse(engine: Engine, caller: Caller, input: Reanalysis): Promise<Pipeline[]> {
  const scope = authorize(engine, caller, 'operate', { productLine: input.productLine });
  const { reason } = checkInput(z.object({ reason: reasonText }), input);
  const { patientKey, from, to } = input;
  const line = onlyLine(scope);
  if (from > to) throw new Refusal('BAD_USER_INPUT', 'from must not be after to.');

  const { em, sql } = engine.db;
  const stays = await em.find(Stay, { ...within(scope), patientKey }, { orderBy: { startedAt: 'asc' } });
  if (stays.length > 0 && (await countFiled(sql, line, input)) > MOST_READINGS) throw tooLong();
  const readings = stays.length > 0 ? await readReadings(sql, line, [patientKey], from, to) : [];
  const byStay = Map.groupBy(readings, ({ receivedAt }) =>
    stays.find(
      ({ startedAt, endedAt }) =>
        receivedAt >= startedAt - BEFORE_ADMISSION && receivedAt <= (endedAt ?? Infinity),
    ),
  );
  const policy = presentPolicy(engine, line);
  const span = seconds(policy.settings.windowSeconds);
  const drafts = stays.flatMap((stay) =>
    cutBySpan(byStay.get(stay) ?? [], span, ({ time }) => time).map((window) =>
      draftWithReadings(stay, window, policy),
    ),
  );
  if (drafts.length === 0)
    throw new Refusal('NOT_FOUND', 'No readings of that patient are kept for that time.');
  if (drafts.length > MAX_PAGE) throw tooLong();

  return engine.lanes.write(line, async (tx) => {
    const unfinished = await tx.em.find(Pipeline, { lane: line, patientKey, state: UNFINISHED_STATES });
    const detail = { from: isoTime(from), to: isoTime(to), reason };
    audit(engine, tx, caller, { action: 'reanalyse', line, patientKey, detail });
    return drafts.map((draft) => {
      const isSame = ({ windowStart, windowEnd, readingCount }: Pipeline): boolean =>
        windowStart === draft.windowStart &&
        windowEnd === draft.windowEnd &&
        readingCount === draft.readingCount;
      return unfinished.find(isSame) ?? createPipeline(tx, { ...draft, actor: caller.name, detail: reason });
    });
  });
}

async function countFiled(sql: Sql, line: string, { patientKey, from, to }: Reanalysis): Promise<number> {
  const { count } = await sql
    .selectFrom('reading_chunk')
    .select(({ fn }) => fn.sum<number | null>('count').as('count'))
    .where((eb) => eb.and({ line, patientKey }))
    .where('newest', '>=', from)
    .where('oldest', '<=', to)
    .executeTakeFirstOrThrow();
  return Number(count);
}

/** Its bounds may cut through chunks, so it holds its readings itself. */
function draftWithReadings(stay: Stay, readings: ReceivedReading[], policy: LinePolicy): NewPipeline {
  const { id: subjectId, line: lane, patientKey, wardCode, patient } = stay;
  const [windowStart, windowEnd] = [readings[0]?.time ?? 0, readings.at(-1)?.time ?? 0];
  const latest = new Map<string, Vital>();
  for (const { time, values } of readings) {
    for (const [code, value] of Object.entries(values))
      if (isPossible(code, value)) latest.set(code, { code, value: inUsualUnit(code, value), time });
  }
  const body = bodyOf(lane, patient, [windowStart, windowEnd], [...latest.values()]);
  const request: StoredRequest = {
    profile: profileOfStay(stay, policy),
    body: { ...body, readings: readings.map((reading) => rowOf(reading)) },
  };
  return {
    lane,
    subjectId,
    patientKey,
    wardCode,
    request,
    windowStart,
    windowEnd,
    readingCount: readings.length,
  };
}
