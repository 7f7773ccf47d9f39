// Figures of a sample, and of another process. The latter come from /proc, so the benchmarks need Linux.
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.ceil(values.length * share) - 1)];
}
export const median = (values) => percentile(values, 0.5);
export const round = (value, digits = 1) => Number(value.toFixed(digits));

/** User and kernel time of all its threads, in microseconds. */
export const cpuOf = (pid) =>
  readdirSync(`/proc/${pid}/task`).reduce(
    (sum, task) =>
      sum + Number(readFileSync(`/proc/${pid}/task/${task}/schedstat`, 'utf8').split(' ')[0]) / 1000,
    0,
  );

/** In MB. `VmHWM` is the most that it has been. */
export const memoryOf = (pid, field = 'VmRSS') =>
  Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;

/** After it has collected its garbage, and handed the pages back. */
export async function settledMemoryOf(pid) {
  for (let pass = 0; pass < 2; pass++) {
    process.kill(pid, 'SIGUSR2');
    await sleep(1500);
  }
  return memoryOf(pid);
}

export const openFilesOf = (pid) => readdirSync(`/proc/${pid}/fd`).length;

/** The milliseconds that each of `count` runs took. */
export async function timeEach(count, run) {
  const times = [];
  for (let index = 0; index < count; index++) {
    const start = performance.now();
    await run(index);
    times.push(performance.now() - start);
  }
  return times;
}
