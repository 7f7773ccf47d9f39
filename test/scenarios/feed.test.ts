import { once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { NOTICE_FIELDS } from '../support/client.ts';
import { acknowledge, refusalOf, startHospital } from '../support/hospital.ts';

/** Opens one alert for each new patient, in this order. */
async function ring(hospital, ...wards) {
  for (const ward of wards) {
    const key = `P${hospital.ai.calls.length + 1}`;
    hospital.admit(key, { ward });
    await hospital.assess(key, 'MEDIUM');
  }
}
const seqsOf = (notices) => notices.map(({ seq }) => seq);
const connections = async ({ url, admin }) => {
  const metrics = await (
    await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${admin.token}` } })
  ).text();
  return Number(/^wardbell_connections (\d+)/m.exec(metrics)[1]);
};

test.for(['ws', 'sse'])(
  'over %s, a terminal that returns gets what it missed, once and in order',
  async (transport) => {
    await using hospital = await startHospital();
    const terminal = await hospital.terminal();
    const before = await terminal.feed({}, { transport }).ready();
    await ring(hospital, 'W1');
    const first = await before.next();
    before.close();

    await ring(hospital, 'W2', 'W1');
    await acknowledge(hospital.admin, first);
    const after = terminal.feed({ afterSeq: before.cursor }, { transport });
    await ring(hospital, 'W1');

    await after.next({ seq: 5 });
    expect(after.notices.map(({ seq, event }) => `${seq} ${event}`)).toEqual([
      '3 OPENED',
      '4 ACKNOWLEDGED',
      '5 OPENED',
    ]);
    expect(before.events.map(({ type }) => type).slice(0, 2)).toEqual(['SNAPSHOT', 'HEARTBEAT']);
  },
);

test('a cursor past the head gives a snapshot, and a notice is the same live, replayed and queried', async () => {
  await using hospital = await startHospital();
  const terminal = await hospital.terminal();
  const live = await terminal.feed().ready();
  await ring(hospital, 'W1', 'W2');

  const [snapshot] = (await terminal.feed({ afterSeq: 99 }).ready()).events;

  const notice = await live.next();
  expect(snapshot).toMatchObject({ type: 'SNAPSHOT', cursor: 2, notices: [notice] });
  expect(
    (await terminal.request(`{ notices(afterSeq: 0) { nodes { ${NOTICE_FIELDS} } } }`)).notices.nodes,
  ).toEqual([notice]);
  expect(await refusalOf(terminal.request('{ notices(afterSeq: 99) { totalCount } }'))).toBe(
    'CURSOR_INVALID',
  );
});

test('subscribers with other selections, variables or scopes never get each other’s data', async () => {
  await using hospital = await startHospital();
  const query =
    'subscription ($named: Boolean!) { feed { type notices { seq patient @include(if: $named) { name } } } }';
  const [one, two] = [
    await hospital.terminal({ wardCode: 'W1' }),
    await hospital.terminal({ wardCode: 'W2' }),
  ];
  const streams = [
    one.subscribe(query, { named: true }),
    one.subscribe(query, { named: false }),
    two.subscribe(query, { named: true }),
  ];
  for (const stream of streams) await stream.next({ feed: { type: 'HEARTBEAT' } });

  await ring(hospital, 'W1', 'W2');

  const got = await Promise.all(streams.map((stream) => stream.next({ feed: { type: 'NOTICES' } })));
  expect(got.map(({ feed }) => feed.notices)).toEqual([
    [{ seq: 1, patient: { name: 'Name of P1' } }],
    [{ seq: 1 }],
    [{ seq: 2, patient: { name: 'Name of P2' } }],
  ]);
});

test('the unread list starts at registration, is each caller’s own, and can be paged and emptied', async () => {
  await using hospital = await startHospital();
  await ring(hospital, 'W1');
  const [terminal, neighbour] = [await hospital.terminal(), await hospital.terminal()];
  await ring(hospital, 'W1', 'W2', 'W1', 'W1');
  const unread = async (client, after?) =>
    (
      await client.request(
        'query ($after: String) { unreadNotices(first: 2, after: $after) { totalCount nodes { id seq } pageInfo { hasNextPage endCursor } } }',
        { after },
      )
    ).unreadNotices;

  const page = await unread(terminal);
  expect([
    page.totalCount,
    seqsOf(page.nodes),
    seqsOf((await unread(terminal, page.pageInfo.endCursor)).nodes),
  ]).toEqual([3, [5, 4], [2]]);

  const mark = 'mutation ($ids: [ID!]!) { markRead(noticeIds: $ids) }';
  expect(await terminal.request(mark, { ids: [page.nodes[0].id, 'ICU:3', 'nonsense'] })).toEqual({
    markRead: 1,
  });
  expect(await terminal.request(mark, { ids: [page.nodes[0].id] })).toEqual({ markRead: 0 });
  expect(await terminal.request('mutation { markAllRead }')).toEqual({ markAllRead: 2 });
  expect([(await unread(terminal)).totalCount, (await unread(neighbour)).totalCount]).toEqual([0, 3]);
});

test('a caller who sees two lines pages through both, and must name one for a seq', async () => {
  await using hospital = await startHospital({ lines: ['ICU', 'ANES'] });
  for (const [key, line] of [
    ['P1', 'ICU'],
    ['A1', 'ANES'],
    ['P2', 'ICU'],
  ]) {
    hospital.admit(key, { line });
    await hospital.assess(key, 'HIGH');
  }

  for (const list of ['unreadNotices', 'alerts']) {
    const keys = [];
    for (let after, more = true; more;) {
      const { page } = await hospital.admin.request(
        `query ($after: String) { page: ${list}(first: 1, after: $after) { nodes { patient { key } } pageInfo { hasNextPage endCursor } } }`,
        { after },
      );
      keys.push(page.nodes[0].patient.key);
      ({ endCursor: after, hasNextPage: more } = page.pageInfo);
    }
    expect(keys).toEqual(['P2', 'A1', 'P1']);
  }
  expect((await hospital.admin.feed().ended).code).toBe('BAD_USER_INPUT');
});

test('subscriptions that are dropped, some during their replay, leave nothing behind', async () => {
  await using hospital = await startHospital();
  const terminal = await hospital.terminal();
  await ring(hospital, 'W1');
  const feeds = Array.from({ length: 100 }, (_, index) =>
    terminal.feed({ afterSeq: 0 }, { transport: index % 4 ? 'ws' : 'sse' }),
  );
  await feeds[50].ready();
  expect(await connections(hospital)).toBeGreaterThan(0);

  for (const feed of feeds) feed.close();

  await expect.poll(() => connections(hospital)).toBe(0);
});

test('in a storm of subscribers each is brought up from its own cursor, and then hears what is new', async () => {
  await using hospital = await startHospital();
  const terminal = await hospital.terminal();
  await ring(hospital, 'W1', 'W2', 'W1');
  await terminal.feed().ready();
  const cursors = [undefined, 0, 1, 3, 99];
  const expected = ['SNAPSHOT 1,3,4', 'NOTICES 1,3,4', 'NOTICES 3,4', 'HEARTBEAT 4', 'SNAPSHOT 1,3,4'];

  const feeds = await Promise.all(
    Array.from({ length: 150 }, (_, index) => terminal.feed({ afterSeq: cursors[index % 5] }).ready()),
  );
  await ring(hospital, 'W1');
  await Promise.all(feeds.map((feed) => feed.next({ seq: 4 })));

  expect(feeds.map(({ events, notices }) => `${events[0].type} ${seqsOf(notices)}`)).toEqual(
    feeds.map((_, index) => expected[index % 5]),
  );
});

test('a feed that its client completes stops, and leaves its id free', async () => {
  await using hospital = await startHospital();
  const { token } = await hospital.terminal();
  const socket = new WebSocket(`${hospital.url}/graphql`, 'graphql-transport-ws');
  const heard = [];
  socket.on('message', (text) => heard.push(JSON.parse(text).payload?.data));
  const send = (message) => socket.send(JSON.stringify(message));
  const subscribe = (alias) =>
    send({ id: '1', type: 'subscribe', payload: { query: `subscription { ${alias}: feed { type } }` } });
  await once(socket, 'open');
  send({ type: 'connection_init', payload: { authorization: `Bearer ${token}` } });
  await once(socket, 'message');
  subscribe('first');
  await expect.poll(() => heard).toContainEqual({ first: { type: 'HEARTBEAT' } });

  send({ id: '1', type: 'complete' });
  subscribe('second');
  await expect.poll(() => heard).toContainEqual({ second: { type: 'HEARTBEAT' } });
  await ring(hospital, 'W1');

  await expect.poll(() => heard).toContainEqual({ second: { type: 'NOTICES' } });
  expect(heard).not.toContainEqual({ first: { type: 'NOTICES' } });
  socket.close();
});

/** Subscribes and completes once for each count, and reads nothing. Each of that many aliases adds 30 KB. */
async function subscribeWithoutReading(hospital, counts) {
  const terminal = await hospital.terminal();
  hospital.ai.answer = { level: 'MEDIUM', summary: 'x'.repeat(500) };
  for (let number = 0; number < 60; number++) {
    hospital.admit(`P${number}`);
    hospital.chart(`P${number}`);
  }
  await hospital.until(60, 'DONE');
  const socket = new WebSocket(`${hospital.url}/graphql`, 'graphql-transport-ws').on('error', () => {});
  const send = (message) => socket.send(JSON.stringify(message));
  await once(socket, 'open');
  send({ type: 'connection_init', payload: { authorization: `Bearer ${terminal.token}` } });
  await once(socket, 'message');
  socket.pause();
  for (const count of counts) {
    const aliases = Array.from({ length: count }, (_, index) => `a${index}: summary`);
    const query = `subscription { feed { notices { seq ${aliases.join(' ')} } } }`;
    send({ id: '1', type: 'subscribe', payload: { query } });
    // Subscribers are served in the order that they came.
    (await terminal.feed().ready()).close();
    send({ id: '1', type: 'complete' });
  }
  return { [Symbol.dispose]: () => socket.terminate() };
}

test('a client that goes on subscribing without reading is dropped', async () => {
  await using hospital = await startHospital();

  using _client = await subscribeWithoutReading(hospital, Array(60).fill(30));

  await expect.poll(() => connections(hospital)).toBe(0);
});

test('feeds that end while their socket is full leave no listener on it', async () => {
  await using hospital = await startHospital();
  using warn = vi.spyOn(process, 'emitWarning');

  using _client = await subscribeWithoutReading(hospital, [...Array(12).fill(30), ...Array(20).fill(0)]);

  expect(warn.mock.calls.map(String).filter((text) => text.includes('drain listeners'))).toEqual([]);
});

test('operators see which terminals are online', async () => {
  await using hospital = await startHospital();
  const terminal = await hospital.terminal();
  const presence = async () =>
    (await hospital.admin.request('{ terminals { nodes { online lastSeenAt } } }')).terminals.nodes[0];
  expect(await presence()).toEqual({ online: false, lastSeenAt: null });

  const feed = await terminal.feed().ready();
  await expect.poll(presence).toMatchObject({ online: true });
  feed.close();

  await expect.poll(presence).toEqual({ online: false, lastSeenAt: expect.any(String) });
});

test('what is unread is found and counted far back in a long log', async () => {
  await using hospital = await startHospital({ settings: { analyzerConcurrency: 200 } });
  const terminal = await hospital.terminal();
  hospital.ai.answer = { level: 'MEDIUM' };
  for (let number = 0; number < 150; number++) hospital.admit(`P${number}`);
  await hospital.runJobs();
  for (let number = 0; number < 150; number++) hospital.chart(`P${number}`);
  await hospital.settle();
  // Each move makes two notices for each patient, and the second of them rings.
  for (let move = 1; move <= 8; move++) {
    hospital.db.exec(`update patient set room = 'R${move}'`);
    await hospital.runJobs();
  }
  const unread = async () =>
    (await terminal.request('{ unreadNotices(first: 3) { totalCount nodes { seq } } }')).unreadNotices;
  const mark = (seqs) =>
    terminal.request('mutation ($ids: [ID!]!) { markRead(noticeIds: $ids) }', {
      ids: seqs.map((seq) => `ICU:${seq}`),
    });
  expect(await unread()).toMatchObject({
    totalCount: 1350,
    nodes: [{ seq: 2550 }, { seq: 2548 }, { seq: 2546 }],
  });

  const others = Array.from({ length: 2550 }, (_, index) => index + 1).filter(
    (seq) => ![7, 300, 2550].includes(seq),
  );
  while (others.length > 0) await mark(others.splice(0, 1000));

  expect(await unread()).toEqual({ totalCount: 3, nodes: [{ seq: 2550 }, { seq: 300 }, { seq: 7 }] });
  expect([await terminal.request('mutation { markAllRead }'), (await unread()).totalCount]).toEqual([
    { markAllRead: 3 },
    0,
  ]);
});
