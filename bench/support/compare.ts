import { median, round } from './measure.ts';

/** Takes turns among the servers, so that a busy spell of the machine hits all alike. `measure` gives figures by name. */
export async function interleave(names, runs, measure) {
  const samples = new Map(names.map((name) => [name, []]));
  for (let run = 0; run < runs; run++) for (const name of names) samples.get(name).push(await measure(name));
  return (figure) =>
    Object.fromEntries(
      [...samples].map(([name, all]) => [name, round(median(all.map((sample) => sample[figure])))]),
    );
}

/** One row of a comparison of costs. `ratio` is how many times Wardbell's cost the best of `rivals` has. */
export function compared(work, costs, rivals, target) {
  const best = Math.min(...rivals.map((name) => costs[name] ?? Infinity));
  return { work, ...costs, ratio: round(best / costs.Wardbell, 2), target };
}
