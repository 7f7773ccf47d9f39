import { readFileSync, writeFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { freePort } from '../../scripts/services/index.ts';
import { connectClient } from '../support/client.ts';
import { startCommand, wardbell } from '../support/command.ts';
import { startExampleHospital } from '../support/example-hospital.ts';

test('the example hospital runs from its YAML and one adapter', async () => {
  await using hospital = await startExampleHospital();
  await using server = await startCommand(['serve'], hospital);
  const signIn = () =>
    connectClient(server.url).request(
      'mutation { issueTerminalToken(license: "icu-0001", mac: "020000000001", productLine: "ICU") { token } }',
    );
  await server.answers('/readyz');
  await expect.poll(signIn, { interval: 500 }).toBeTruthy();

  using terminal = connectClient(server.url, (await signIn()).issueTerminalToken.token);
  const notice = await terminal.feed({ afterSeq: 0 }).next({ kind: 'CLINICAL' });

  expect(notice).toMatchObject({
    level: 'HIGH',
    summary: '心动过速',
    patient: { key: '0001-2', name: '模拟甲', bedNo: '7' },
    location: { wardCode: '重症一区' },
  });
  expect(Math.abs(Date.parse(notice.vitals[0].time) - Date.now())).toBeLessThan(600_000);
  expect(hospital.ai.calls).toMatchObject([{ headers: { 'x-api-key': 'the-key' } }]);
  expect(hospital.ai.calls[0].body).toEqual({
    visitId: '0001-2',
    signs: [{ time: notice.vitals[0].time, item: 'hr', value: 135 }],
  });
});

describe('check', () => {
  let hospital, original;
  beforeAll(async () => {
    hospital = await startExampleHospital();
    original = readFileSync(hospital.env.WARDBELL_CONFIG, 'utf8');
  });
  afterAll(() => hospital[Symbol.asyncDispose]());

  function check({ swap = ['', ''], env = () => ({}) }, given = {}) {
    writeFileSync(hospital.env.WARDBELL_CONFIG, original.replace(...swap));
    return wardbell(['check'], { env: { ...hospital.env, ...env({ ...hospital, ...given }) } });
  }
  const urlWith = (url, parts) => Object.assign(new URL(url), parts).href;

  test('passes the example, and shows its rows in both times', async () => {
    const { code, stdout } = await check({});

    expect([code, stdout.match(/^(FAIL|WARN).*/gm)]).toEqual([0, null]);
    expect(stdout).toMatch(/Asia\/Shanghai = \S+Z {2}\{"hr":135\}/);
    expect(stdout).not.toContain('模拟甲');
  });

  const MISTAKES = {
    'timeZone: must be an IANA time zone': { swap: ['Asia/Shanghai', 'Shanghai'] },
    'refused the account': {
      env: ({ env }) => ({ HOSPITAL_URL: urlWith(env.HOSPITAL_URL, { password: 'wrong' }) }),
    },
    'cannot be reached': {
      env: ({ env, closedPort }) => ({ HOSPITAL_URL: urlWith(env.HOSPITAL_URL, { port: closedPort }) }),
    },
    'account could write': { env: ({ db }) => ({ HOSPITAL_URL: db.url }) },
    'table that does not exist': { swap: ['FROM 体征记录', 'FROM 体征'] },
    'no column record_time. Is it recordtime?': { swap: ['AS record_time', 'AS recordtime'] },
    'Did you mean ward_code?': { swap: ['AS ward_code', 'AS wardcode'] },
    'scans the table': { swap: [/perPatient:.*/, ''] },
    'in the future. Is timeZone right': { swap: ['Asia/Shanghai', 'UTC'] },
    'lists nobody': { swap: ["'在科'", "'在院'"] },
    'patient_key must be the same in both queries': { swap: ["'-', 住院次数", "'_', 住院次数"] },
    'No terminal covers ward 重症一区': {
      swap: ['病区 AS ward_code, 有效期至', "'一区' AS ward_code, 有效期至"],
    },
    'INVALID_ANALYZER_RESPONSE: level': { swap: [/adapter:.*/, ''] },
    'Raise analyzerConcurrency': {
      swap: [
        'locale: zh-CN',
        'settings: { analysisIntervalSeconds: 0, pollSeconds: 0.01, analyzerConcurrency: 1 }',
      ],
    },
  };
  test.for(Object.keys(MISTAKES))('says: %s', async (cause) => {
    const { stdout, stderr } = await check(MISTAKES[cause], { closedPort: await freePort() });

    expect(stdout.replaceAll(/^ok .*/gm, '') + stderr).toContain(cause);
  });
});
