// What a poll that finds nothing costs, on a small table and on a huge one.
import { setTimeout as sleep } from 'node:timers/promises';
import { createMysqlDatabase, createStorage } from '../test/support/storage.ts';
import { round } from './support/measure.ts';
import { startWardbell } from './support/server.ts';

const TABLES = `set sql_log_bin = 0, cte_max_recursion_depth = 10000;
  create table numbers (n int primary key);
  insert into numbers with recursive up(n) as (select 0 union all select n + 1 from up where n < 9999) select n from up;
  create table vital (id int primary key, pid int, taken_at datetime, hr int, key (pid, taken_at))`;
const MODES = {
  'by id': { vitals: 'SELECT id AS arrival, pid AS patient_key, taken_at AS record_time, hr FROM vital' },
  'patient by patient': {
    vitals: 'SELECT pid AS patient_key, taken_at AS record_time, hr FROM vital',
    perPatient: true,
  },
};

export async function idlePoll() {
  await using db = await createMysqlDatabase();
  await db.query(TABLES);
  const rowsRead = async () =>
    Number((await db.query("show global status like 'Innodb_rows_read'"))[0].Value);
  const rows = [];
  for (const [from, until] of [
    [0, 1],
    [1, 1000],
  ]) {
    for (let block = from; block < until; block++) {
      await db.query(
        `insert into vital select ${block} * 10000 + n, n % 200, '2020-01-01' + interval ${block} * 10000 + n second, 70 from numbers`,
      );
    }
    await db.query('analyze table vital');
    for (const [mode, query] of Object.entries(MODES)) {
      await using storage = await createStorage('embedded');
      const source = {
        url: db.url,
        timeZone: 'UTC',
        patients: 'SELECT n AS patient_key FROM numbers WHERE n < 200',
        ...query,
      };
      const settings = { pollSeconds: 0.05, patientRefreshSeconds: 3600 };
      await using server = await startWardbell(storage, {
        lines: { ICU: { source, settings } },
        metrics: { public: true },
      });
      async function totals() {
        const text = await (await fetch(`${server.url}/metrics`)).text();
        return [
          ...['sum', 'count'].map((part) =>
            Number(new RegExp(`poll_seconds_${part}\\S* (\\S+)`).exec(text)[1]),
          ),
          await rowsRead(),
        ];
      }
      await sleep(4000);
      const before = await totals();
      await sleep(5000);
      const [seconds, polls, read] = (await totals()).map((total, index) => total - before[index]);
      rows.push({
        mode,
        'old rows': until * 10_000,
        'ms a poll': round((seconds * 1000) / polls),
        'rows read a poll': round(read / polls),
      });
    }
  }
  return rows;
}
