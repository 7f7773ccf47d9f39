// Analyses a second on the cluster profile, beside a loop that does the least that one can take.
import { join } from 'node:path';
import { until } from '../test/chaos/waiting.ts';
import { interleave } from './support/compare.ts';
import { cpuOf, round } from './support/measure.ts';
import { startProcess } from './support/server.ts';
import { startSite } from './support/site.ts';

const PATIENTS = 5000;
const SERVERS = ['Wardbell', 'bare loop'];

export async function throughput({ runs, instances }) {
  const rows = [];
  for (const concurrency of [5, 50]) {
    const settings = { analysisIntervalSeconds: 0, analyzerConcurrency: concurrency, pollSeconds: 0.2 };
    await using site = await startSite({ patients: PATIENTS, settings, instances });
    const env = { ...site.storage.env, ANALYZER_URL: site.analyzer.url, CONCURRENCY: String(concurrency) };
    await using bare = await startProcess({ ...site.storage, env }, [
      join(import.meta.dirname, 'peers/bare-loop.ts'),
    ]);

    async function measure(name) {
      const cpu = () =>
        (name === 'Wardbell' ? site.servers : [bare]).reduce((sum, { pid }) => sum + cpuOf(pid), 0);
      const calls = site.analyzer.calls + PATIENTS;
      // Wardbell's time runs from the rows' commit in the source, and includes finding, storing and scoring them.
      if (name === 'Wardbell') await site.chartEveryone();
      const [start, before] = [performance.now(), cpu()];
      if (name === 'Wardbell') {
        await until('every call', () => site.analyzer.calls === calls, { everyMs: 20 });
        await site.untilIdle();
      } else await fetch(`${bare.url}/${PATIENTS}`, { method: 'POST' });
      const seconds = (performance.now() - start) / 1000;
      if (site.analyzer.calls !== calls) throw new Error(`${name} made a wrong number of calls`);
      return { rate: PATIENTS / seconds, cpu: (cpu() - before) / PATIENTS };
    }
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
