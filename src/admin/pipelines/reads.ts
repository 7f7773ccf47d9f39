// What operators see of pipelines.
import { type SelectQueryBuilder, sql as raw } from 'kysely';
import type { Caller } from '../../access/caller.ts';
import { authorize } from '../../access/scope.ts';
import type { AuditAction } from '../../base/audit-actions.ts';
import { Refusal } from '../../base/errors.ts';
import { idCursor, type Page, type PageArgs, pageSize, toPage } from '../../base/page.ts';
import { PIPELINE_STATES, type PipelineState } from '../../base/vocabulary.ts';
import { Pipeline } from '../../db/entities/pipeline.ts';
import { bit, type Sql, type Tables } from '../../db/tables.ts';
import type { Deps } from '../../access/access.ts';
import { auditRead } from '../../access/audit.ts';

/** Null `wards` means any. */
export interface LaneScope {
  lanes: string[];
  wards: string[] | null;
}

/** Device alarms and webhooks span the lines, so only a caller whom no line confines sees their lanes. */
export function authorizeLanes(deps: Deps, caller: Caller, named?: string | null): LaneScope {
  const others =
    caller.lines === null ? deps.lanes.names.filter((name) => !Object.hasOwn(deps.config.lines, name)) : [];
  const isOther = others.some((name) => name === named);
  const { lines, wards } = authorize(deps, caller, 'operate', { productLine: isOther ? null : named });
  return { lanes: named ? [named] : [...lines, ...others], wards };
}

export const inScope = ({ lanes, wards }: LaneScope): { lane: string[]; wardCode?: string[] } => ({
  lane: lanes,
  ...(wards && { wardCode: wards }),
});

export async function findPipeline(deps: Deps, caller: Caller, id: string): Promise<Pipeline | null> {
  const found = await deps.db.em.findOne(Pipeline, { id, ...inScope(authorizeLanes(deps, caller)) });
  return found && (audited(deps, caller, 'pipeline', [found])[0] ?? null);
}

export interface PipelineFilter {
  productLine?: string | null;
  patientKey?: string | null;
  states?: PipelineState[] | null;
  needsReview?: boolean | null;
  errorCode?: string | null;
  /** These two bound when it came to rest or, if it has not, when it was queued. */
  from?: number | null;
  to?: number | null;
}
export type PipelineQuery = PipelineFilter & PageArgs;

export interface Tally {
  errorCode: string | null;
  count: number;
}

type Stretch = SelectQueryBuilder<Tables, 'pipeline', object>;

/** Newest first. */
export async function listPipelines(
  deps: Deps,
  caller: Caller,
  query: PipelineQuery,
): Promise<Page<Pipeline>> {
  const scope = authorizeLanes(deps, caller, query.productLine);
  const size = pageSize(query);
  if (query.after) idCursor(query.after);
  const ids = await newestIds(deps, scope, query, size + 1);
  const rows =
    ids.length === 0 ? [] : await deps.db.em.find(Pipeline, { id: ids }, { orderBy: { id: 'desc' } });
  const page = toPage(rows, size, ({ id }) => id);
  audited(deps, caller, 'pipelines', page.nodes);
  return page;
}

/** What matches, as stretches of an index that are each in id order. `readsAll` says that none stops at its top. */
function stretchesOf(sql: Sql, scope: LaneScope, filter: PipelineFilter, readsAll = false): Stretch[] {
  const { patientKey, needsReview, errorCode, from = null, to = null } = filter;
  const byTime = from !== null || to !== null;
  const kinds = [...new Set(filter.states ?? PIPELINE_STATES)]
    .flatMap((state) => (state === 'DONE' ? [false, true] : [false]).map((review) => ({ state, review })))
    .filter(({ state, review }) => review === (needsReview ?? review) && !(errorCode && state === 'DONE'));
  if (kinds.length === 0) return [];
  if ((byTime || readsAll) && !patientKey && kinds.some(({ state, review }) => state === 'DONE' && !review)) {
    throw new Refusal(
      'BAD_USER_INPUT',
      'DONE pipelines are too many to search or count. Name other states, needsReview or a patientKey.',
    );
  }

  const time = raw<number>`coalesce(finishedAt, createdAt)`;
  return scope.lanes.flatMap((lane) =>
    (patientKey ? [kinds] : kinds.map((kind) => [kind])).map((wanted) =>
      sql
        .selectFrom('pipeline')
        .where('lane', '=', lane)
        .where((eb) => eb.or(wanted.map(({ state, review }) => eb.and({ state, needsReview: bit(review) }))))
        .$if(Boolean(patientKey), (rows) => rows.where('patientKey', '=', patientKey ?? null))
        .$if(Boolean(errorCode), (rows) => rows.where('errorCode', '=', errorCode ?? null))
        .$if(byTime, (rows) =>
          rows.where(time, '>=', from ?? 0).where(time, '<', to ?? Number.MAX_SAFE_INTEGER),
        )
        .$if(scope.wards !== null, (rows) => rows.where('wardCode', 'in', [...(scope.wards ?? []), ''])),
    ),
  );
}

/** How many match, by their cause. The most come first. */
export async function tallyPipelines(deps: Deps, caller: Caller, given: PipelineFilter): Promise<Tally[]> {
  const filter: PipelineFilter = { ...given, states: given.states ?? (given.needsReview ? null : ['DEAD']) };
  const { sql, spareTime } = deps.db;
  const counts = new Map<string | null, number>();
  for (const stretch of stretchesOf(sql, authorizeLanes(deps, caller, filter.productLine), filter, true)) {
    const query = stretch
      .select(({ fn }) => ['errorCode', fn.countAll<number>().as('count')])
      .groupBy('errorCode');
    for (const { errorCode, count } of await spareTime.run(() => query.execute()))
      counts.set(errorCode, (counts.get(errorCode) ?? 0) + count);
  }
  return [...counts]
    .map(([errorCode, count]) => ({ errorCode, count }))
    .sort((one, other) => other.count - one.count);
}

/** Reads the top of each stretch, so that no history is sorted. */
async function newestIds(
  { db }: Deps,
  scope: LaneScope,
  query: PipelineQuery,
  limit: number,
): Promise<string[]> {
  const { after } = query;
  const stretches = stretchesOf(db.sql, scope, query).map((stretch) =>
    stretch
      .select('id')
      .$if(Boolean(after), (rows) => rows.where('id', '<', after ?? ''))
      .orderBy('id', 'desc')
      .limit(limit),
  );
  const [first, ...others] = stretches.map((stretch) =>
    db.sql.selectFrom(stretch.as('stretch')).select('id'),
  );
  const rows = await others.reduce((all, other) => all?.unionAll(other), first)?.execute();
  return (rows ?? [])
    .map(({ id }) => id)
    .sort()
    .reverse()
    .slice(0, limit);
}

function audited(deps: Deps, caller: Caller, action: AuditAction, pipelines: Pipeline[]): Pipeline[] {
  auditRead(deps, caller, {
    action,
    patients: pipelines.map(({ lane, patientKey }) => ({ line: lane, patientKey })),
  });
  return pipelines;
}
