// The readings that Wardbell holds, taken straight from its tables, so that one stored twice shows.
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { createConnection } from 'mysql2/promise';
import { unpackBatch } from '../../src/care/log/batch.ts';
import { unpackReadings } from '../../src/db/reading-list.ts';

const QUERIES = [
  'select line, seq, at, body from reading_batch order by seq',
  'select line, patientKey, seq, body from reading_chunk order by seq, part',
];

async function readTables({ servers, folder }) {
  if (!servers.mysql) {
    using db = new DatabaseSync(join(folder, '.wardbell/wardbell.sqlite'), { readOnly: true, timeout: 5000 });
    db.exec('begin');
    return QUERIES.map((query) => db.prepare(query).all());
  }
  await using connection = await createConnection(servers.mysql.url);
  await connection.query('start transaction with consistent snapshot');
  return (await Promise.all(QUERIES.map((query) => connection.query(query)))).map(([rows]) => rows);
}

/** Each patient's are in the order that they were filed or appended in. */
export async function readStoredReadings(site) {
  const [batches, chunks] = await readTables(site);
  const filedThrough = new Map(chunks.map(({ patientKey, seq }) => [patientKey, seq]));
  return [
    ...chunks.flatMap(({ patientKey, seq, body }) =>
      unpackReadings(body).map((reading) => ({ ...reading, patientKey, seq })),
    ),
    ...batches.flatMap(({ seq, at, body }) =>
      unpackBatch(body)
        .readings.filter(({ patientKey }) => seq > (filedThrough.get(patientKey) ?? 0))
        .map((reading) => ({ ...reading, receivedAt: at, seq })),
    ),
  ];
}
