// Analyses a second on the cluster profile, beside a bare loop.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../test/chaos/waiting.ts';
import { interleave } from './support/compare.ts';
import { cpuOf, round } from './support/measure.ts';
import { startProcess } from './support/server.ts';
import { startSite } from './support/site.ts';

const PATIENTS = 5000;
/** Time for Wardbell to renew its leases and links. */
const THAW_MS = 3000;
const SERVERS = ['Wardbell', 'bare loop'];

/** `work` must bring the analyzer's count of calls to `calls`. */
async function timed({ analyzer }, servers, calls, work) {
  const cpu = () => servers.reduce((sum, { pid }) => sum + cpuOf(pid), 0);
  const [start, before] = [performance.now(), cpu()];
  await work();
  const seconds = (performance.now() - start) / 1000;
  if (analyzer.calls !== calls) throw new Error(`${analyzer.calls} calls, not ${calls}`);
  return { rate: PATIENTS / seconds, cpu: (cpu() - before) / PATIENTS };
}

export async function throughput({ runs, instances }) {
  const rows = [];
  for (const concurrency of [5, 50]) {
    const settings = { analysisIntervalSeconds: 0, analyzerConcurrency: concurrency, pollSeconds: 0.2 };
    await using site = await startSite({ patients: PATIENTS, settings, instances });
    const env = { ...site.storage.env, ANALYZER_URL: site.analyzer.url, CONCURRENCY: String(concurrency) };
    await using bare = await startProcess({ ...site.storage, env }, [
      join(import.meta.dirname, 'peers/bare-loop.ts'),
    ]);

    /** Wardbell's time runs from the rows' commit in the source, and includes finding, storing and scoring them. */
    async function runWardbell(calls) {
      await site.chartEveryone();
      return timed(site, site.servers, calls, async () => {
        await until('every call', () => site.analyzer.calls === calls, { everyMs: 20 });
        await site.untilIdle();
      });
    }
    /** Wardbell is frozen meanwhile, since its polling would take the cores and the database from the loop. */
    async function runBare(calls) {
      for (const { pid } of site.servers) process.kill(pid, 'SIGSTOP');
      try {
        return await timed(site, [bare], calls, () => fetch(`${bare.url}/${PATIENTS}`, { method: 'POST' }));
      } finally {
        for (const { pid } of site.servers) process.kill(pid, 'SIGCONT');
        await sleep(THAW_MS);
      }
    }
    const measure = (name) => (name === 'Wardbell' ? runWardbell : runBare)(site.analyzer.calls + PATIENTS);
    // A first round warms both up.
    await interleave(SERVERS, 1, measure);
    const figures = await interleave(SERVERS, runs, measure);
    const [rates, costs] = [figures('rate'), figures('cpu')];
    rows.push({
      work: `analyses a second, ${concurrency} at a time`,
      ...rates,
      ratio: round(rates.Wardbell / rates['bare loop'], 2),
      target: 0.5,
    });
    rows.push({
      work: 'µs for each',
      ...costs,
      ratio: round(costs['bare loop'] / costs.Wardbell, 2),
      target: null,
    });
  }
  return rows;
}
