import { median, round } from './measure.ts';

/** Takes turns among the servers, so that a busy spell of the machine hits all alike. `measure` gives figures by name. */
export function interleave(names, runs, measure) {
  return mediansOf(runs, async () => {
    const samples = {};
    for (const name of names) samples[name] = await measure(name);
    return samples;
  });
}

/** `run` gives each server's figures. The result gives each server's median of a figure. */
export async function mediansOf(runs, run) {
  const all = [];
  while (all.length < runs) all.push(await run());
  return (figure) =>
    Object.fromEntries(
      Object.keys(all[0]).map((name) => [name, round(median(all.map((samples) => samples[name][figure])))]),
    );
}

/** One row of a comparison of costs. `ratio` is how many times Wardbell's cost the best of `rivals` has. */
export function compared(work, costs, rivals, target) {
  const best = Math.min(...rivals.map((name) => costs[name] ?? Infinity));
  return { work, ...costs, ratio: round(best / costs.Wardbell, 2), target };
}
