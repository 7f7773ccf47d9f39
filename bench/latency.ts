// From a row's commit in the source to its alert on a terminal, with a poll every second.
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../test/chaos/waiting.ts';
import { connectClient } from '../test/support/client.ts';
import { memoryOf, percentile, round } from './support/measure.ts';
import { tokenFor } from './support/server.ts';
import { ABNORMAL, NORMAL, startSite } from './support/site.ts';

const ALERTS = 200;

/** `write` commits the rows that open a patient's alert. Its pauses share no factor with the poll. */
async function timeAlerts(site, label, write, pauseMs = 137) {
  using terminal = connectClient(site.server.url, await tokenFor(site.server, {}));
  const feed = await terminal.feed().ready();
  const committedAt = new Map();
  const delays = [];
  async function receive() {
    while (delays.length < ALERTS) {
      const { patient } = await feed.next({ event: 'OPENED', kind: 'CLINICAL' });
      delays.push(performance.now() - committedAt.get(patient.key));
    }
  }
  const received = receive();
  for (let index = 0; index < ALERTS; index++) {
    await write(index);
    committedAt.set(`P${index}`, performance.now());
    await sleep(pauseMs);
  }
  await received;
  const [p50, p99] = [0.5, 0.99].map((share) => round(percentile(delays, share), 0));
  return {
    case: label,
    'p50 ms': p50,
    'p99 ms': p99,
    'peak MB': round(memoryOf(site.server.pid, 'VmHWM'), 0),
  };
}

export async function latency() {
  const rows = [];
  for (const profile of ['cluster', 'embedded']) {
    await using site = await startSite({ profile });
    rows.push(
      await timeAlerts(site, `a new stay's first row, by the AI, ${profile}`, (index) =>
        site.admit([index]).then(() => site.chart([index], ABNORMAL)),
      ),
    );
  }

  await using site = await startSite({ patients: ALERTS, cut: true });
  const sustained = (index) =>
    site.source.chart(
      [20_000, 0].map((age) => ({ key: `P${index}`, time: Date.now() - age, values: { spo2: 78 } })),
    );
  return [...rows, await timeAlerts(site, 'SpO2 78, by the rules, with no AI or RabbitMQ', sustained)];
}

export async function scale({ patients = 10_000 }) {
  await using site = await startSite({ patients });
  const worsened = new Set();
  const stopMonitors = site.startMonitors(60, (index) => (worsened.has(index) ? ABNORMAL : NORMAL));
  await until('a first analysis of everyone', () => site.analyzer.calls >= patients, { seconds: 600 });

  // Medians would smooth one fast pulse away. Consciousness has no earlier value, so the rules see a rise.
  const worsen = (index) => (worsened.add(index), site.chart([index], { ...ABNORMAL, consciousness: 3 }));
  const row = await timeAlerts(site, `${patients} patients, a row a minute each`, worsen, 673);
  await stopMonitors();
  return [row];
}
