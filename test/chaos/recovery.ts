// How soon work flows again after each server comes back, and how late notices are while Redis is away.
import { setTimeout as sleep } from 'node:timers/promises';
import { chanceFor } from './chance.ts';
import { startMonitors } from './load.ts';
import { until } from './waiting.ts';

const OUTAGE_MS = 20_000;
const RECOVERY_LIMIT_MS = 15_000;
const NOTICE_LIMIT_MS = 2000;

/** The whole path: a new patient's row is read, queued, analysed, and rung on a terminal of each instance. */
async function untilWorkFlows({ source, terminals, analyzer }) {
  const [patient] = await source.admit('ICU');
  await source.chart('routine', [{ patient }]);
  const answersTo = () =>
    analyzer.calls.filter(({ patientKey }) => patientKey === patient.key).map(({ id }) => id);
  const hasRung = ({ received }) => received.some(({ notice }) => answersTo().includes(notice.summary));
  const watchers = terminals.filter(({ line, ward }) => line === 'ICU' && !ward);
  await until('work to flow', () => watchers.every(hasRung), { everyMs: 25 });
}

export async function measureRecovery(site, seed) {
  site.analyzer.levels = ['HIGH'];
  const stopMonitors = await startMonitors(site, chanceFor(seed, 'monitors'));
  await untilWorkFlows(site);
  const counts = {};
  const breaches = [];
  const note = (name, ms, limit) => {
    counts[name] = ms;
    if (!(ms >= 0 && ms <= limit)) breaches.push(`${name} is ${ms}, and the limit is ${limit}`);
  };

  for (const [kind, server] of Object.entries(site.servers)) {
    await server.kill();
    const killedAt = Date.now();
    await sleep(OUTAGE_MS);
    await server.start();
    const backAt = Date.now();
    await untilWorkFlows(site);
    note(`ms after ${kind}`, Date.now() - backAt, RECOVERY_LIMIT_MS);

    if (kind !== 'redis') continue;
    const delays = site.terminals
      .flatMap(({ received }) =>
        received.map(({ notice, at }) => ({ at, madeAt: Date.parse(notice.createdAt) })),
      )
      .filter(({ madeAt }) => madeAt >= killedAt && madeAt <= backAt)
      .map(({ at, madeAt }) => at - madeAt);
    counts['deliveries without redis'] = delays.length;
    note('ms for the slowest', Math.max(...delays), NOTICE_LIMIT_MS);
  }
  await stopMonitors();
  return { counts, breaches: { 'limits passed': breaches } };
}
