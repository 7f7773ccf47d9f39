// One hospital with Wardbell running in this process, on the profile that the test project names.
import { isDeepStrictEqual } from 'node:util';
import { join } from 'node:path';
import { expect } from 'vitest';
import { startApp } from '../../src/app.ts';
import { createLog } from '../../src/base/log.ts';
import { parseConfig } from '../../src/config/load.ts';
import { connectClient } from './client.ts';
import { completion, DIAGNOSIS, startEndpoint } from './endpoint.ts';
import { createSource } from './source.ts';
import { createStorage } from './storage.ts';

export { NORMAL } from './source.ts';
export const MAC = '02:00:00:00:00:01';
export const minutes = (count) => count * 60;
export const hours = (count) => count * 3600;

const QUICK = {
  pollSeconds: 0.1,
  patientRefreshSeconds: 0.5,
  analysisIntervalSeconds: 0,
  noDataSeconds: hours(240),
};
const PIPELINE = `id state patientKey readingCount attempts errorCode late needsReview replayOf
  record { level summary assessedBy late reason } log { stage at durationMs detail actor }`;

/**
 * `settings` and `line` apply to each of `lines`. `config` adds top-level keys, and may be a function of the
 * hospital so far. `devices` turns device alarms on, with the mock model. `through` puts proxies before servers,
 * by their variables.
 */
export async function startHospital({
  lines = ['ICU'],
  settings,
  line,
  source: sourceOptions,
  devices,
  config,
  through = {},
  prepare,
  startAt = Date.now(),
  roles: firstRoles,
  profile,
  ...appOptions
} = {}) {
  await using stack = new AsyncDisposableStack();
  const storage = stack.use(await createStorage(profile, { migrated: !prepare }));
  let offset = startAt - Date.now();
  const clock = { now: () => Date.now() + offset };
  const source = stack.use(createSource(join(storage.folder, 'hospital.db'), clock));
  const ai = stack.use(await startEndpoint({ level: 'NONE' }));
  const model = stack.use(await startEndpoint(completion(DIAGNOSIS)));
  const variables = { ...storage.env };
  for (const [name, { port }] of Object.entries(through))
    variables[name] = Object.assign(new URL(variables[name]), { port }).href;
  await prepare?.(variables);
  const logged = [];
  const apps = [];
  stack.defer(() => Promise.all(apps.map((app) => app.stop())));

  const lineOf = (name) => ({
    source: source.configOf(name, sourceOptions),
    analyzer: { type: 'http', url: ai.url },
    settings: { ...QUICK, ...settings },
    ...line,
    // Most tests are not about coverage, and register no terminal for some of their patients.
    rules: { placementSeconds: hours(240), ...line?.rules },
  });
  const content = {
    lines: Object.fromEntries(lines.map((name) => [name, lineOf(name)])),
    ...(devices && {
      devices: {
        ...devices,
        analyzer: { type: 'openai', baseUrl: model.url, model: 'mock', ...devices.analyzer },
      },
    }),
    ...(typeof config === 'function' ? await config({ ...storage, source, ai }) : config),
  };

  async function startInstance({ roles, port = 0 } = {}) {
    const log = createLog('debug', {
      write: (entry) =>
        logged.push(entry) &&
        process.env.TEST_LOG &&
        entry.includes(process.env.TEST_LOG) &&
        console.log(entry),
    });
    const app = await startApp(parseConfig(content, { ...variables, PORT: String(port) }), {
      clock,
      log,
      roles,
      ...appOptions,
    });
    for (const lane of app.deps.lanes.names) storage.lanes.add(lane);
    apps.push(app);
    await app.jobs?.runOnce();
    return app;
  }

  const owned = stack.move();
  let port;
  let terminals = 0;
  const hospital = {
    ...source,
    ai,
    model,
    clock,
    logged,
    apps,
    content,
    startInstance,
    folder: storage.folder,
    env: variables,
    get url() {
      return `http://127.0.0.1:${port}`;
    },
    client: (token, url = hospital.url) => owned.use(connectClient(url, token)),

    /** A registered terminal's client, with its `id` and `licence`. */
    async terminal({ url, ...scope } = { wardCode: 'W1' }) {
      const name = ++terminals === 1 ? 'Station' : `Station ${terminals}`;
      const input = { productLine: lines[0], name, ...scope };
      const { registerTerminal } = await hospital.admin.request(
        'mutation ($input: RegisterTerminalInput!) { registerTerminal(input: $input) { license terminal { id } } }',
        { input },
      );
      const licence = { license: registerTerminal.license, mac: MAC, productLine: input.productLine };
      return {
        ...hospital.client(await hospital.tokenFor(licence), url),
        id: registerTerminal.terminal.id,
        licence,
      };
    },
    async tokenFor(licence) {
      const issue = `mutation ($license: String!, $mac: String!, $productLine: String!) {
        issueTerminalToken(license: $license, mac: $mac, productLine: $productLine) { token } }`;
      return (await hospital.client().request(issue, licence)).issueTerminalToken.token;
    },
    /** An API key's client. */
    async staff(role, scope = {}) {
      const create =
        'mutation ($input: CreateApiKeyInput!) { createApiKey(input: $input) { key apiKey { id } } }';
      const { createApiKey } = await hospital.admin.request(create, {
        input: { name: role.toLowerCase(), role, ...scope },
      });
      return { ...hospital.client(createApiKey.key), id: createApiKey.apiKey.id };
    },

    /** Oldest first. */
    async pipelines(filter = {}) {
      const query = `query ($productLine: String, $patientKey: String, $states: [PipelineState!], $needsReview: Boolean) {
        pipelines(productLine: $productLine, patientKey: $patientKey, states: $states, needsReview: $needsReview, first: 200) { nodes { ${PIPELINE} } } }`;
      return (await hospital.admin.request(query, filter)).pipelines.nodes.toReversed();
    },
    /** Waits until so many pipelines are in the state, and returns them. */
    async until(count, state, filter = {}) {
      const read = () => hospital.pipelines({ states: [state], ...filter });
      await expect.poll(read).toHaveLength(count);
      return read();
    },
    status: async (productLine = lines[0]) =>
      (
        await hospital.admin.request(
          `{ lineStatus(productLine: "${productLine}") { source analyzer deviceFeed headSeq shadow } }`,
        )
      ).lineStatus,

    async runJobs() {
      for (const app of apps) await app.jobs?.runOnce();
    },
    /** Reads the source, and waits until no analysis is left and the judge has taken every answer. */
    async settle() {
      const read = async () => {
        await hospital.runJobs();
        const query =
          '{ newest: pipelines(first: 1) { nodes { id } } unfinished: pipelines(states: [QUEUED, RUNNING, RETRYING]) { nodes { id state } } }';
        return hospital.admin.request(query);
      };
      let before = null;
      await expect
        .poll(
          async () => {
            const [last, now] = [before, (before = await read())];
            return isDeepStrictEqual(last, now) && now.unfinished.nodes;
          },
          { interval: 10 },
        )
        .toEqual([]);
    },
    /** A monitor's rows of the last so many seconds, one a second, found by one poll. */
    async monitor(patientKey, values, seconds = 20) {
      await hospital.advance(seconds, () => {
        source.db.exec('begin');
        for (let secondsAgo = seconds - 1; secondsAgo >= 0; secondsAgo--)
          for (const key of [patientKey].flat()) source.chart(key, values, { secondsAgo });
        source.db.exec('commit');
      });
    },
    /** Charts a row, has the AI give this answer to it, and waits for the record. */
    async assess(patientKey, answer, values) {
      ai.answer = typeof answer === 'string' ? { level: answer } : answer;
      source.chart(patientKey, values);
      await hospital.settle();
    },
    /** Moves the clock, with the instances alive throughout, and runs every job once. */
    async advance(seconds, meanwhile = () => {}) {
      await Promise.all(apps.map((app) => app.jobs?.pause()));
      offset += seconds * 1000;
      meanwhile();
      await Promise.all(apps.flatMap((app) => app.workers.map((worker) => worker.renewLeases())));
      for (const app of apps) await app.deps.lanes.refresh();
      await hospital.runJobs();
      for (const app of apps) await app.jobs?.start();
    },
    stop: () => Promise.all(apps.splice(0).map((app) => app.stop())),
    /** On the port that it had. */
    start: () => startInstance({ port }),
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
  try {
    port = new URL((await startInstance({ roles: firstRoles })).url).port;
  } catch (error) {
    await owned.disposeAsync();
    throw error;
  }
  return Object.assign(hospital, { admin: hospital.client(variables.WARDBELL_ADMIN_TOKEN) });
}

export const acknowledge = (client, { alertId, seq }, extra = {}) =>
  client
    .request(
      `mutation ($id: ID!, $seq: Int!, $note: String, $staffId: String, $verdict: Verdict) {
        acknowledgeAlert(id: $id, seenSeq: $seq, note: $note, staffId: $staffId, verdict: $verdict) {
          state acknowledgedBy staffId verdict latestNotice { event } } }`,
      { id: alertId, seq, ...extra },
    )
    .then((data) => data.acknowledgeAlert);

export const shelve = (client, { alertId, seq }, seconds) =>
  client.request(
    'mutation ($id: ID!, $seq: Int!, $seconds: Float!) { shelveAlert(id: $id, seenSeq: $seq, seconds: $seconds, reason: "At the bedside") { state } }',
    { id: alertId, seq, seconds },
  );

export const updateSettings = (client, input, productLine = 'ICU') =>
  client.request(
    'mutation ($productLine: String!, $input: SettingsInput!) { updateSettings(productLine: $productLine, input: $input) { shadow } }',
    { productLine, input },
  );

/** The code of the refusal that a request ends in. */
export const refusalOf = (request) =>
  request.then(
    () => 'not refused',
    (error) => error.code,
  );
