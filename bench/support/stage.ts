// A database of terminals and notices, and the servers that are compared on it.
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { SignJWT } from 'jose';
import { v7 as uuid } from 'uuid';
import { TerminalTokens } from '../../src/access/terminal-tokens.ts';
import { noticeChannel } from '../../src/notices/notice.ts';
import { batchesOf } from '../../src/base/batches.ts';
import { isoTime } from '../../src/base/clock.ts';
import { createLog } from '../../src/base/log.ts';
import { readEnvironment } from '../../src/config/environment.ts';
import { openDatabase } from '../../src/db/open.ts';
import { openBus } from '../../src/engine/bus.ts';
import { messageOf } from '../../src/notices/message.ts';
import { WARD_SOURCE } from '../../src/evaluation/recordings/ward-database.ts';
import { createStorage } from '../../test/support/storage.ts';
import { NOTICE, noticeRow, sampleNotice } from './notices.ts';
import { startProcess, startWardbell } from './server.ts';
import { graphqlWs, socketIo } from './terminals.ts';
import { Emitter, redisEmitter } from '../peers/publishers.ts';

const CONFIG = {
  lines: { ICU: { source: { url: 'sqlite:unused.db', ...WARD_SOURCE } } },
  metrics: { public: true },
};
const SELECTED = NOTICE.replaceAll(/{.*?}/g, '').match(/\w+/g);
const peer = (file) => join(import.meta.dirname, '../peers', file);

/** Just the fields that the others' terminals select. */
const asServed = (notice) => ({
  ...Object.fromEntries(SELECTED.map((name) => [name, notice[name]])),
  vitals: notice.vitals.map((vital) => ({ ...vital, time: isoTime(vital.time) })),
  createdAt: isoTime(notice.createdAt),
});

/** `places` wards or rooms, as `field` says, with `each` terminals in each. */
export async function setStage({ field, places: placeCount, each }) {
  await using stack = new AsyncDisposableStack();
  const storage = stack.use(await createStorage('cluster'));
  const env = readEnvironment(storage.env);
  // Its first start makes the tables.
  await (await startWardbell(storage, CONFIG, { roles: 'api' }))[Symbol.asyncDispose]();
  const db = stack.adopt(await openDatabase(env, { patient: true }), (opened) => opened.close());
  const bus = stack.adopt(openBus(env, createLog('silent')), (opened) => opened.close());
  const redis = stack.adopt(new Redis(env.cluster.redisUrl), (opened) => opened.disconnect());
  const mq = stack.adopt(redisEmitter({ connectionString: env.cluster.redisUrl }), (opened) =>
    opened.close(),
  );
  const io = new Emitter(redis);

  const places = Array.from({ length: placeCount }, (_, index) => `P${index}`);
  const alertIds = new Map(places.map((place) => [place, uuid()]));
  const terminals = places.flatMap((place) => Array.from({ length: each }, () => ({ id: uuid(), place })));
  const tokens = new TerminalTokens(env.tokenSecret);
  for (const terminal of terminals) {
    const claims = new SignJWT({ sub: terminal.id, place: terminal.place }).setProtectedHeader({
      alg: 'HS256',
    });
    terminal.tokens = {
      own: await tokens.sign(terminal.id, 0, Date.now()),
      peer: await claims.sign(Buffer.from(env.tokenSecret)),
    };
  }
  const row = ({ id, place }) => ({
    id,
    origin: 'REGISTERED',
    name: place,
    line: 'ICU',
    [field]: place,
    licenseHash: id,
    registeredAt: 0,
    unreadAfterSeq: 0,
    revision: 0,
  });
  for (const batch of batchesOf(terminals, 1000))
    await db.sql.insertInto('terminal').values(batch.map(row)).execute();

  let head = 0;
  const peerProtocol = graphqlWs('peer', `subscription { notice { ${NOTICE} } }`);
  const toYoga = (notice) => redis.publish(`yoga:${notice.location[field]}`, JSON.stringify({ notice }));
  const owned = stack.move();
  return {
    db,
    field,
    places,
    terminals,
    /** The next notices of the log, one for each of these places. */
    draft: (to) =>
      to.map((place) =>
        sampleNotice(++head, {
          alertId: alertIds.get(place),
          location: { wardCode: null, roomId: null, deptCode: null, [field]: place },
        }),
      ),
    /** As a writing instance does, before it publishes. */
    commit: (notices) =>
      db.transaction(async ({ sql }) => {
        for (const batch of batchesOf(notices, 1000))
          await sql.insertInto('notice').values(batch.map(noticeRow)).execute();
        await sql
          .updateTable('lane')
          .set({ headSeq: notices.at(-1).seq })
          .execute();
      }),
    servers: {
      Wardbell: {
        start: () => startWardbell(storage, CONFIG, { roles: 'api' }),
        protocol: graphqlWs(
          'own',
          `subscription ($afterSeq: Int) { feed(afterSeq: $afterSeq) { type cursor notices { ${NOTICE} } } }`,
        ),
        publish: (notice) => bus.publish(noticeChannel('ICU'), messageOf(notice)),
      },
      Yoga: {
        start: () => startProcess(storage, [peer('yoga.ts')]),
        protocol: peerProtocol,
        publish: toYoga,
      },
      'Yoga + jit': {
        start: () => startProcess(storage, [peer('yoga.ts'), 'jit']),
        protocol: peerProtocol,
        publish: toYoga,
      },
      Mercurius: {
        start: () => startProcess(storage, [peer('mercurius.ts')]),
        protocol: peerProtocol,
        publish: (notice) => mq.emit({ topic: `mercurius:${notice.location[field]}`, payload: { notice } }),
      },
      floor: {
        start: () => startProcess(storage, [peer('floor.ts')]),
        protocol: peerProtocol,
        publish: (notice) =>
          redis.publish('floor', JSON.stringify({ place: notice.location[field], notice: asServed(notice) })),
      },
      'Socket.IO': {
        start: () => startProcess(storage, [peer('socket-io.ts')]),
        protocol: socketIo,
        publish: (notice) => io.to(notice.location[field]).emit('notice', asServed(notice)),
      },
    },
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
}
