import { seconds } from '../base/clock.ts';
import { Repeater } from '../base/repeater.ts';
import type { Deps } from '../access/access.ts';
import { Leases } from '../engine/leases.ts';
import { agendaOf } from './agenda.ts';
import type { Job } from './job.ts';
import { followTimetable } from './timetable.ts';

/** Runs each job at its times while this instance holds its lease, and never two runs of one job at once. */
export class JobRunner {
  readonly #deps: Deps;
  readonly #leases: Leases;
  readonly #renewal: Repeater;
  readonly #planning: Repeater;
  readonly #runs: Map<Job, Repeater>;
  readonly #stopping = new AbortController();
  /** The jobs that are following their timetables, each with the way to end that. */
  readonly #timed = new Map<Job, () => void>();
  #endTicks: (() => void) | null = null;

  constructor(deps: Deps, instanceId: string, jobs: Job[]) {
    this.#deps = deps;
    this.#leases = new Leases(deps, instanceId, [...new Set(jobs.map(({ lease }) => lease))]);
    this.#renewal = this.#repeater('leases', async () => {
      const gained = await this.#leases.renew();
      for (const { name, lease, work } of jobs) if (work && gained.includes(lease)) this.wake(name);
    });
    const occasional = jobs.filter(({ work }) => work);
    const readAgenda = agendaOf(deps, occasional);
    this.#planning = this.#repeater('agenda', async () => {
      if (!occasional.some(({ lease }) => this.#leases.holds(lease))) return;
      const busy = await readAgenda();
      for (const job of occasional) this.#setTimed(job, busy.has(job));
    });
    this.#runs = new Map(
      jobs.map((job) => [
        job,
        this.#repeater(job.name, async () => {
          const { signal } = this.#stopping;
          if (this.#leases.holds(job.lease) && !signal.aborted) await job.run(signal);
        }),
      ]),
    );
  }

  async start(): Promise<void> {
    this.#endTicks ??= followTimetable(
      () => seconds(1),
      () => void Promise.all([this.#renewal.run(), this.#planning.run()]),
    );
    await this.#renewal.run();
    for (const job of this.#runs.keys()) this.#setTimed(job, true);
  }

  /** Runs a job ahead of its time, and has it keep to its times until the agenda is next read. */
  wake(name: string): void {
    for (const [job, runs] of this.#runs) {
      if (job.name !== name) continue;
      void runs.run();
      this.#setTimed(job, true);
    }
  }

  /** Runs every job once, in order, whatever its times. */
  async runOnce(): Promise<void> {
    await this.#renewal.run();
    for (const runs of this.#runs.values()) await runs.run();
  }

  /** Until the next `start`. Resolves when no job is running. */
  async pause(): Promise<void> {
    this.#endTicks?.();
    this.#endTicks = null;
    for (const job of this.#runs.keys()) this.#setTimed(job, false);
    await Promise.all([this.#renewal.idle(), this.#planning.idle()]);
    await Promise.all(this.#runs.values().map((runs) => runs.idle()));
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.pause();
    await Promise.all([...this.#runs.keys()].map(async (job) => job.close?.()));
    await this.#leases.release();
  }

  #setTimed(job: Job, isTimed: boolean): void {
    if (isTimed && this.#endTicks) {
      const run = (): void => void this.#runs.get(job)?.run();
      this.#timed.getOrInsertComputed(job, () => followTimetable(job.every, run));
    } else {
      this.#timed.get(job)?.();
      this.#timed.delete(job);
    }
  }

  /** An outage makes one log line when it starts and one when it ends, not several a second. */
  #repeater(job: string, run: () => Promise<void>): Repeater {
    const { log, metrics } = this.#deps;
    let failing = false;
    return new Repeater(async () => {
      try {
        await run();
        if (failing) log.info({ job }, 'A job works again');
        failing = false;
      } catch (err) {
        metrics.jobFailures.inc({ task: job });
        if (!failing) log.error({ err, job }, 'A job failed, and goes on trying');
        failing = true;
      }
    });
  }
}
