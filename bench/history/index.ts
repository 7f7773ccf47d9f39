// Reads on a database that holds a year of a 200-patient hospital.
import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createConnection } from 'mysql2/promise';
import { days, hours, isoTime } from '../../src/base/clock.ts';
import { WARD_SOURCE } from '../../src/evaluation/recordings/ward-database.ts';
import { connectClient } from '../../test/support/client.ts';
import { createStorage } from '../../test/support/storage.ts';
import { percentile, round, timeEach } from '../support/measure.ts';
import { NOTICE } from '../support/notices.ts';
import { graphql, startWardbell, tokenFor } from '../support/server.ts';
import { alerts, notices } from './alerts.ts';
import { pipelines, readings, stayEvents, stays } from './analyses.ts';
import { BEDS, chance } from './hospital.ts';
import { timeScreens } from './screens.ts';
import { fill, startKeptMysql } from './store.ts';

const FILLERS = {
  stay: stays,
  stay_event: stayEvents,
  alert: alerts,
  notice: notices,
  reading_chunk: readings,
  pipeline: pipelines,
};
const LINE = { source: { url: 'sqlite:unused.db', ...WARD_SOURCE, timeZone: 'Asia/Shanghai' } };
const CONFIG = { lines: { ICU: LINE, ANES: LINE } };
const RUNS = 200;

const TIMELINE = `query ($wardCode: String, $bedNo: String, $from: DateTime!, $to: DateTime!) {
  patientTimeline(productLine: "ICU", wardCode: $wardCode, bedNo: $bedNo, from: $from, to: $to) {
    explanations { reason from to }
    stays { readings { time values } analyses { reason request answer } notices { notice { seq } recipients { name readAt } } } } }`;

/** The year is kept in `folder`, so only the first run waits for it. It takes about 30 GB. */
export async function history({ folder = '.wardbell/bench-history', dayCount = 365 }) {
  const year = await fill(resolve(folder), dayCount, FILLERS);
  await using mysql = await startKeptMysql(resolve(folder));
  await using storage = await createStorage('cluster');
  storage.env.DATABASE_URL = mysql.url;
  await using db = await createConnection(mysql.url);
  const scalar = async (sql) => Number(Object.values((await db.query(sql))[0][0])[0]);

  await using server = await startWardbell(storage, CONFIG, { roles: 'api' });
  await db.query('update lane set headSeq = (select max(seq) from notice where line = lane.name)');
  const rolledUp = join(folder, 'rolled-up');
  if (!existsSync(rolledUp)) {
    execFileSync(process.execPath, ['dist/cli/bin.js', 'rebuild-stats'], { env: storage.env });
    writeFileSync(rolledUp, '');
  }

  // An earlier run's terminals would hold their names.
  for (const table of ['notice_read', 'terminal']) await db.query('delete from ??', [table]);
  // Both have been there all year. One has read all but a hundredth of what rang, and the other nothing.
  const [reader, idler] = [
    await tokenFor(server, { wardCode: 'W1', name: 'Reader' }),
    await tokenFor(server, { wardCode: 'W2' }),
  ];
  await db.query(`insert into notice_read (readerId, line, seq, readerName, readAt)
    select concat('terminal:', (select max(id) from terminal where name = 'Reader')), line, seq, 'Reader', createdAt
    from notice where line = 'ICU' and wardCode = 'W1' and rings and crc32(seq) % 100 > 0`);
  await db.query('update terminal set unreadAfterSeq = 0');
  await using api = await startWardbell(storage, CONFIG, { roles: 'api' });

  const head = await scalar("select headSeq from lane where name = 'ICU'");
  const anyDay = (run) => year.from + Math.floor(chance(run, 1) * (year.to - year.from - days(1)));
  const stats = (groupBy) => () =>
    api.admin(
      `{ stats(from: "${isoTime(year.from)}", to: "${isoTime(year.to)}", groupBy: [${groupBy}]) { period alerts rings analyses medianSecondsToAcknowledge } }`,
    );
  const unread = (token) => () =>
    graphql(api.url, token, `{ unreadNotices(first: 20) { totalCount nodes { ${NOTICE} } } }`);
  using client = connectClient(api.url, reader);
  const reads = {
    'unread, nearly all read': [20, unread(reader)],
    'unread, none read': [20, unread(idler)],
    'snapshot, with connecting': [20, async () => (await client.feed().ready()).close()],
    'replay of 50, anywhere': [
      20,
      (run) =>
        graphql(
          api.url,
          reader,
          `query ($after: Int) { notices(afterSeq: $after) { nodes { ${NOTICE} } } }`,
          { after: Math.floor(chance(run, 2) * head) },
        ),
    ],
    'dead letters': [
      100,
      () => api.admin('{ pipelines(states: [DEAD]) { nodes { id patientKey errorCode log { stage at } } } }'),
    ],
    'timeline of a bed, 12 h anywhere': [
      100,
      (run) =>
        api.admin(TIMELINE, {
          wardCode: BEDS[run % 160].wardCode,
          bedNo: BEDS[run % 160].bedNo,
          from: isoTime(anyDay(run)),
          to: isoTime(anyDay(run) + hours(12)),
        }),
    ],
    'statistics of the year': [200, stats('')],
    'the same by day and level': [200, stats('DAY, LEVEL')],
  };

  const rows = [];
  for (const [read, [target, run]] of Object.entries(reads)) {
    const [first] = await timeEach(1, () => run(RUNS));
    const times = await timeEach(RUNS, run);
    rows.push({
      read,
      'first ms': round(first),
      'p50 ms': round(percentile(times, 0.5)),
      'p95 ms': round(percentile(times, 0.95)),
      target,
    });
  }
  rows.push(...(await timeScreens(api.url, storage.env.WARDBELL_ADMIN_TOKEN)));
  console.error(
    `history: ${await scalar('select count(*) from pipeline')} pipelines, ${await scalar('select count(*) from notice')} notices`,
  );
  return rows;
}
