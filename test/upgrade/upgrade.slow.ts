import { hash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { readEnvironment } from '../../src/config/environment.ts';
import { openDatabase } from '../../src/db/open.ts';
import { startCommand, wardbell } from '../support/command.ts';
import { BACKUPS } from '../support/backups.ts';
import { FIXTURES, QUESTIONS } from '../support/stored.ts';
import { expectWardGoesOn, asStored } from '../support/stored-ward.ts';
import { startReleasedHospital } from './release.ts';

async function serve(hospital) {
  const server = await startCommand(['serve'], hospital);
  await server.answers('/readyz');
  return server;
}

/** WRITE_FIXTURE=1 keeps what the release stored, for the tests that cannot run it. */
async function writeFixture({ env, licence, answers }) {
  const db = await openDatabase(readEnvironment(env));
  const tables = {};
  for (const { name } of await db.sql.introspection.getTables())
    if (name !== 'migration') tables[name] = await db.sql.selectFrom(name).selectAll().execute();
  await db.close();
  const fixture = { migration: '0001-initial', at: Date.now(), licence, answers, tables };
  writeFileSync(join(FIXTURES, 'format-1-ward.json'), `${JSON.stringify(fixture)}\n`);
}

test.for(['embedded', 'cluster'])(
  '%s: all that the release stored is found, and its terminals go on',
  async (profile) => {
    await using hospital = await startReleasedHospital(profile);
    const { admin, terminal, licence, cursor, pager } = hospital;
    const { Terminal } = await import(join(hospital.release, 'src/client/index.ts'));
    const rings = [];
    const station = new Terminal({
      ...licence,
      url: `${hospital.server.url}/graphql`,
      onRing: (alerts) => rings.push(...alerts),
    });
    using _closing = { [Symbol.dispose]: () => station.close() };
    await expect.poll(() => station.state.connection).toBe('live');
    const shown = station.state.alerts.map(({ alertId }) => alertId).toSorted();

    expect(await wardbell(['migrate'], hospital)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('An older Wardbell is running'),
    });
    await hospital.server.end('SIGTERM');
    if (process.env.WRITE_FIXTURE && profile === 'embedded') await writeFixture(hospital);
    const before = { rings: rings.length, deliveries: pager.calls.length };
    await using _server = await serve(hospital);

    expect(asStored(await admin.request(QUESTIONS), hospital.answers)).toMatchObject(
      asStored(hospital.answers, hospital.answers),
    );
    expect(await terminal.request('{ unreadNotices { totalCount } }')).toEqual({
      unreadNotices: { totalCount: hospital.unreadCount },
    });
    expect((await terminal.feed({ afterSeq: cursor }).ready()).events[0].type).not.toBe('SNAPSHOT');
    expect(
      await hospital.client(hospital.apiKey).request('{ lineStatus(productLine: "ICU") { productLine } }'),
    ).toBeTruthy();
    await expect.poll(() => station.state.connection).toBe('live');
    expect(station.state.alerts.map(({ alertId }) => alertId).toSorted()).toEqual(shown);
    expect(rings).toHaveLength(before.rings);
    expect(pager.calls.slice(before.deliveries).filter(({ body }) => body.data.rings !== false)).toEqual([]);

    // The one step of the changelog that applies to this hospital.
    expect((await wardbell(['check'], hospital)).stdout.match(/^FAIL.*/gm)).toEqual([
      expect.stringContaining('Set devices.defaultPlace'),
    ]);
    const config = parse(readFileSync(hospital.env.WARDBELL_CONFIG, 'utf8'));
    config.devices.defaultPlace = { productLine: 'ICU', wardCode: 'W1' };
    writeFileSync(hospital.env.WARDBELL_CONFIG, stringify(config));
    const { code, stdout } = await wardbell(['check'], hospital);
    expect(code, stdout).toBe(0);

    await expectWardGoesOn({ ...hospital, pass: (seconds) => sleep(seconds * 1000) });
    await expect
      .poll(() => rings.slice(before.rings))
      .toMatchObject([{ level: 'CRITICAL', patient: { key: 'acknowledged' } }]);
  },
);

test.for(Object.keys(BACKUPS))(
  '%s: the release’s backup is restored over a database that was upgraded since',
  async (profile) => {
    await using hospital = await startReleasedHospital(profile);
    const restore = await BACKUPS[profile](hospital, hospital.releaseMain);
    await hospital.server.end('SIGTERM');
    const upgraded = await serve(hospital);
    hospital.admit('later');
    await expect
      .poll(() =>
        hospital.admin
          .request('{ patients(productLine: "ICU") { nodes { patient { key } } } }')
          .then(JSON.stringify),
      )
      .toContain('later');
    await upgraded.end('SIGTERM');
    hospital.discharge('later');

    expect(await restore()).toMatchObject({ code: 0 });
    await using _server = await serve(hospital);

    expect(asStored(await hospital.admin.request(QUESTIONS), hospital.answers)).toMatchObject(
      asStored(hospital.answers, hospital.answers),
    );
    expect((await hospital.terminal.feed({ afterSeq: hospital.cursor }).ready()).events[0].type).toBe(
      'SNAPSHOT',
    );
    await expect
      .poll(() =>
        hospital.admin
          .request('{ patients(productLine: "ICU") { nodes { patient { key } } } }')
          .then(JSON.stringify),
      )
      .toMatch(/^(?!.*later).*critical/);
  },
);

const LOAD = { patients: 200, seconds: 3000 };

/** Fifty minutes of the usual load, in rows like those that the release wrote, and older than they are. */
async function addHistory(db) {
  await db.sql
    .updateTable('reading')
    .set({ id: sql`id + 1000000` })
    .execute();
  const like = await db.sql
    .selectFrom('reading')
    .selectAll()
    .where('pipelineId', 'is not', null)
    .executeTakeFirst();
  const rowAt = (second, patient) => {
    const [id, time] = [second * LOAD.patients + patient + 1, like.time - (LOAD.seconds - second) * 1000];
    const values = {
      hr: 60 + (id % 37),
      spo2: 95 + (id % 5),
      rr: 12 + (id % 7),
      sbp: 110 + (id % 23),
      dbp: 60 + (id % 13),
      map: 80 + (id % 17),
      temp: 36.8,
      etco2: 35 + (id % 3),
    };
    const times = { time, sourceTime: time, receivedAt: time };
    return {
      ...like,
      id,
      fingerprint: hash('md5', String(id)),
      patientKey: `H${patient}`,
      ...times,
      values: JSON.stringify(values),
    };
  };
  for (let second = 0; second < LOAD.seconds; second += 10) {
    const rows = Array.from({ length: 10 * LOAD.patients }, (_, index) =>
      rowAt(second + Math.floor(index / LOAD.patients), index % LOAD.patients),
    );
    await db.sql.insertInto('reading').values(rows).execute();
  }
}

test.for(['embedded', 'cluster'])(
  '%s: a migration that is killed again and again moves each reading once',
  async (profile) => {
    await using hospital = await startReleasedHospital(profile);
    await hospital.server.end('SIGTERM');
    const db = await openDatabase(readEnvironment(hospital.env), { patient: true });
    await using _closing = { [Symbol.asyncDispose]: () => db.close() };
    await addHistory(db);
    const ask = async (query) => Number(Object.values((await sql.raw(query).execute(db.sql)).rows[0])[0]);
    const total = await ask('select count(*) from reading');
    const moved = () => ask('select coalesce(sum(count), 0) from reading_chunk where seq < 0').catch(() => 0);
    const applied = () => ask('select count(*) from migration');

    let spentMs = 0;
    const killWhen = async (isDue) => {
      const startedAt = performance.now();
      await using _server = await startCommand(['serve'], hospital);
      await expect.poll(isDue, { interval: 5, timeout: 120_000 }).toBe(true);
      spentMs += performance.now() - startedAt;
    };
    await killWhen(async () => (await applied()) > 1);
    await killWhen(async () => (await applied()) > 3);
    await killWhen(async () => (await moved()) > 100_000);
    await killWhen(async () => (await fetch(`${hospital.server.url}/readyz`).catch(() => null))?.ok === true);
    console.log(
      `${profile}: ready after ${Math.round(spentMs)} ms over four starts, with ${await moved()} of ${total} readings moved`,
    );
    expect(await moved()).toBeLessThan(total);
    await killWhen(async () => (await moved()) > 480_000);

    await using _server = await serve(hospital);
    await expect
      .poll(() => db.sql.introspection.getTables(), { timeout: 120_000, interval: 500 })
      .not.toContainEqual(expect.objectContaining({ name: 'reading' }));
    expect(await moved()).toBe(total);
    const { alerts } = await hospital.admin.request(QUESTIONS);
    expect(alerts.nodes).toEqual(expect.arrayContaining(hospital.answers.alerts.nodes));
  },
);
