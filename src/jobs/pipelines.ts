import type { Deps } from '../access/access.ts';
import { relayOutbox, unsentMessages } from '../engine/outbox.ts';
import { probeIdleLane } from '../engine/probe.ts';
import type { Queue } from '../engine/queues/queue.ts';
import {
  expiredLeases,
  expireLeases,
  recallFromFuture,
  reissueLostMessages,
  unfinishedPipelines,
} from '../engine/sweep.ts';
import { EVERY_SECOND, everySeconds, type Job } from './job.ts';

export const relayJobName = (lane: string): string => `${lane} relay`;

export const pipelineJobs = (deps: Deps, queue: Queue, lane: string): Job[] => [
  {
    name: `${lane} leases`,
    lease: lane,
    every: EVERY_SECOND,
    work: (sql) => [expiredLeases(sql, lane, deps.db.now)],
    run: () => expireLeases(deps, lane),
  },
  {
    name: `${lane} probe`,
    lease: lane,
    every: everySeconds(5),
    run: (stopping) => probeIdleLane(deps, lane, stopping),
  },
  // A commit also wakes it. These polls are for messages that were not yet due, and for when Redis is down.
  {
    name: relayJobName(lane),
    lease: lane,
    every: () => 250,
    work: (sql) => [unsentMessages(sql, lane)],
    run: () => relayOutbox(deps, queue, lane),
  },
  {
    name: `${lane} lost messages`,
    lease: lane,
    every: everySeconds(3),
    work: (sql) => [unfinishedPipelines(sql, lane)],
    async run() {
      await recallFromFuture(deps, lane);
      await reissueLostMessages(deps, queue, lane);
    },
  },
];
