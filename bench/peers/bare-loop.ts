// The bare steps of an analysis, with nothing batched: insert, confirmed publish, consume, HTTP call, commit.
// POST /COUNT does that many, and answers when all are done.
import { createServer } from 'node:http';
import { connect } from 'amqplib';
import { createPool } from 'mysql2/promise';
import pLimit from 'p-limit';
import { request } from 'undici';

const { DATABASE_URL, AMQP_URL, ANALYZER_URL, CONCURRENCY, PORT, WARDBELL_NAMESPACE } = process.env;
const pool = createPool({ uri: DATABASE_URL, connectionLimit: 16 });
await pool.query(
  'create table if not exists bare (id bigint auto_increment primary key, request text, result text)',
);
const channel = await (await connect(AMQP_URL, { noDelay: true })).createConfirmChannel();
const { queue } = await channel.assertQueue(`${WARDBELL_NAMESPACE}.bare`, {
  arguments: { 'x-queue-type': 'quorum', 'x-expires': 60_000 },
});
const body = JSON.stringify({ patientKey: 'P1', latest: { hr: { time: new Date(), value: 75 } } });
let finished;

async function analyse(message) {
  const result = await (await request(ANALYZER_URL, { method: 'POST', body })).body.text();
  await pool.query('update bare set result = ? where id = ?', [result, message.content.toString()]);
  channel.ack(message);
  finished();
}
await channel.prefetch(Number(CONCURRENCY));
await channel.consume(queue, (message) => void analyse(message));

async function submit() {
  const [{ insertId }] = await pool.query('insert into bare (request) values (?)', [body]);
  await new Promise((resolve) =>
    channel.sendToQueue(queue, Buffer.from(String(insertId)), { persistent: true }, resolve),
  );
}

createServer(({ method, url }, response) => {
  if (method === 'GET') return void response.end();
  let left = Number(url.slice(1));
  finished = () => --left === 0 && response.end();
  void pLimit(Number(CONCURRENCY)).map(Array.from({ length: left }), submit);
}).listen(Number(PORT), '127.0.0.1');
