// Whether a crisis written now would ring: every input of the line reports that it keeps up, and the judge gets
// through what they append.
import { seconds } from '../../base/clock.ts';
import { type Health, HEALTHS } from '../../base/vocabulary.ts';
import type { Database } from '../../db/database.ts';
import type { ReadingLog } from '../../db/entities/log.ts';
import { type InputName, INPUTS } from '../../db/entities/source.ts';
import { prepared } from '../../db/prepared.ts';
import { bit, type Tables } from '../../db/tables.ts';
import type { Engine } from '../../engine/engine.ts';

export interface SourceHealth extends Pick<ReadingLog, 'reviewMs' | 'unseenReadings'> {
  health: Health;
  /** Readings written this long ago may not have been judged yet. */
  lagSeconds: number;
  problems: string[];
}

export interface InputReport {
  /** Any of these makes the line DEGRADED. They quote no patient's data. */
  problems: string[];
  /** No reading can come in. */
  down?: boolean;
  /** What was written before this has been appended. Now, if left out. */
  caughtUpAt?: number;
}

/** The longest that a reading may wait to be judged, or a part be silent, on a line that is OK. */
export const PATIENCE = seconds(10);

type Needs = Pick<Engine, 'db' | 'clock' | 'config' | 'lanes'>;

const upsertReport = prepared(
  (sql, { line, input, at, down, caughtUpAt, problems }: Tables['input_report'], dialect) => {
    const report = { at, down, caughtUpAt, problems };
    const insert = sql.insertInto('input_report').values({ line, input, ...report });
    return dialect === 'mysql'
      ? insert.onDuplicateKeyUpdate(report)
      : insert.onConflict((conflict) => conflict.columns(['line', 'input']).doUpdateSet(report));
  },
);

/** A row for each input that has reported, and one in any case. */
const selectProgress = prepared((sql, { line }: { line: string }) =>
  sql
    .selectFrom('reading_log as log')
    .leftJoin('input_report as report', 'report.line', 'log.line')
    .leftJoin('reading_batch as next', (join) =>
      join.onRef('next.line', '=', 'log.line').on('next.seq', '=', (eb) => eb('log.judgedSeq', '+', 1)),
    )
    .select(['log.judgedAt', 'next.at as waitingSince', 'log.reviewMs', 'log.unseenReadings'])
    .select(['log.headSeq', 'log.judgedSeq'])
    .select(['report.input', 'report.at', 'report.down', 'report.caughtUpAt', 'report.problems'])
    .where('log.line', '=', line),
);

type Progress = Awaited<ReturnType<typeof selectProgress>>['rows'];

/** An input says how it is every second or so. One that stops doing so is DOWN. Returns the report's time. */
export async function reportInput(
  { db, clock }: Pick<Engine, 'db' | 'clock'>,
  line: string,
  input: InputName,
  { problems, down = false, caughtUpAt }: InputReport,
): Promise<number> {
  const at = clock.now();
  await upsertReport(db.sql, {
    line,
    input,
    at,
    down: bit(down),
    caughtUpAt: caughtUpAt ?? at,
    problems: JSON.stringify(problems),
  });
  return at;
}

export async function readSourceHealth(engine: Needs, line: string): Promise<SourceHealth> {
  const { rows } = await selectProgress(engine.db.sql, { line });
  const [inputs, judge] = [inputsOf(engine, line, rows), judgeOf(engine, line, rows)];
  const parts = [...inputs, judge];
  const inputLagMs = Math.max(0, ...inputs.map((input) => input.lagMs));
  // A judge that is away has usually taken the poll with it, and that time counts once.
  const lagMs = judge.down ? Math.max(inputLagMs, judge.lagMs) : inputLagMs + judge.lagMs;
  const problems = parts.flatMap((part) => part.problems);
  const allowed = PATIENCE + Math.max(0, seconds(engine.lanes.settings(line).pollSeconds - 1));
  const isLate = awaitsJudge(engine, line, lagMs > allowed || inputs.some(({ down }) => down), rows);
  if (isLate && !parts.some(({ down }) => down))
    problems.push('Readings have waited over 10 s to be judged. The newest go first.');
  const health = HEALTHS[parts.some(({ down }) => down) ? 2 : problems.length > 0 ? 1 : 0];
  const { reviewMs = null, unseenReadings = 0 } = rows[0] ?? {};
  return { health, lagSeconds: lagMs / 1000, problems, reviewMs, unseenReadings };
}

/** For each line, the last batch that may hold late readings. It is Infinity while they are still coming. */
const backlogs = new WeakMap<Database, Map<string, number>>();

/** An input that catches up has only appended its late readings. A crisis among them has yet to ring. */
function awaitsJudge({ db }: Needs, line: string, isBehind: boolean, [log]: Progress): boolean {
  const ofLines = backlogs.getOrInsertComputed(db, () => new Map());
  const through = isBehind ? Infinity : Math.min(ofLines.get(line) ?? 0, log?.headSeq ?? 0);
  ofLines.set(line, through);
  return (log?.judgedSeq ?? 0) < through;
}

/** Whether readings are coming in as they are written, so that a patient's silence is their own. */
export async function areInputsHeard(engine: Needs, line: string): Promise<boolean> {
  const allowed = PATIENCE + seconds(engine.lanes.settings(line).pollSeconds);
  const { rows } = await selectProgress(engine.db.sql, { line });
  return inputsOf(engine, line, rows).every(({ down, lagMs }) => !down && lagMs <= allowed);
}

interface Part {
  down: boolean;
  lagMs: number;
  problems: string[];
}

function inputsOf(engine: Needs, line: string, reports: Progress): Part[] {
  const config: Partial<Record<InputName, unknown>> = engine.config.lines[line] ?? {};
  return INPUTS.filter((input) => config[input]).map((input) => {
    const report = reports.find((each) => each.input === input);
    if (!report) return { down: true, lagMs: 0, problems: [`${input}: No instance has read it yet.`] };

    const age = ageOf(engine, `${line} ${input}`, report.at!);
    const stopped = age > Math.max(PATIENCE, seconds(3 * engine.lanes.settings(line).pollSeconds));
    return {
      down: stopped || report.down === 1,
      lagMs: Math.max(0, report.at! - report.caughtUpAt!) + age,
      problems: stopped
        ? [
            `${input}: Reading has stopped. Is an instance with the jobs role running, and the store writable?`,
          ]
        : (JSON.parse(report.problems!) as string[]),
    };
  });
}

function judgeOf(engine: Needs, line: string, [log]: Progress): Part {
  const { judgedAt = 0, waitingSince = null } = log ?? {};
  const silence = ageOf(engine, `${line} judge`, judgedAt);
  const down = silence > PATIENCE;
  return {
    down,
    lagMs:
      waitingSince === null
        ? 0
        : Math.max(0, (judgedAt || waitingSince) - waitingSince + (judgedAt && silence)),
    problems: down ? ['Nothing is judging the readings. Is an instance with the jobs role running?'] : [],
  };
}

interface Sighting {
  stamp: number;
  age: number;
  at: number;
  uptime: number;
}

const sightings = new WeakMap<Database, Map<string, Sighting>>();

/**
 * How long ago a stamp was written. The writer's clock may be wrong, so this goes by what this instance has seen:
 * a stamp that has changed is no older than the last look, and one that has not is that much older.
 */
export function ageOf({ db, clock }: Pick<Engine, 'db' | 'clock'>, name: string, stamp: number): number {
  const seen = sightings.getOrInsertComputed(db, () => new Map());
  const [last, at, uptime] = [seen.get(name), clock.now(), performance.now()];
  const elapsed = last ? Math.max(at - last.at, uptime - last.uptime) : Infinity;
  const age = last?.stamp === stamp ? last.age + elapsed : Math.min(elapsed, Math.abs(at - stamp));
  seen.set(name, { stamp, age, at, uptime });
  return age;
}
