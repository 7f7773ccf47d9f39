import type { RawBuilder } from 'kysely';
import type { LaneSettings, Settings } from '../config/settings.ts';
import type { Transaction } from '../db/database.ts';
import type { LaneState } from '../db/entities/lane.ts';
import type { Pipeline } from '../db/entities/pipeline.ts';

/** A transaction that holds its lane's lock, so nothing else changes the lane's stays, pipelines or alerts. */
export interface LaneTransaction extends Transaction {
  lane: LaneState;
  settings: Settings;
  now: number;
  /** The database's clock, for a query. */
  storeNow: RawBuilder<number>;
  /** Has that lane's outbox read as soon as this commits. */
  wakeRelay(lane: string): void;
}

/**
 * What is particular to one kind of work. The engine does the rest: outbox, leases, retries, breaker, log
 * and repair. Hooks get whole batches, so that their queries do not grow with the load.
 */
export interface Lane<Request extends object = object, Answer = unknown> {
  name: string;
  /** From the file. updateSettings can override them. */
  settings: LaneSettings | Settings;
  /** The error code of a call that ran out of time. */
  timeoutCode: string;
  /** The error code of a call that threw anything but a CallFailure, or whose worker went silent. */
  failureCode: string;

  /** One attempt, outside any transaction. It throws a CallFailure, and gives up when `signal` aborts. */
  call(pipelineId: string, request: Request, signal: AbortSignal): Promise<Answer>;
  /** A call with a made-up request, whose answer nothing acts on. */
  probe?: (signal: AbortSignal) => Promise<unknown>;
  /** Sets `result` on pipelines that have just become DONE, and acts on the answers. */
  record(tx: LaneTransaction, answered: { pipeline: Pipeline; answer: Answer }[]): Promise<void>;
  /** Follows every change of state that the engine makes, in its transaction. A replay lists both pipelines. */
  changed?(tx: LaneTransaction, pipelines: Pipeline[]): Promise<void>;
}

interface FailureOptions {
  retryable?: boolean;
  isOutage?: boolean;
  retryAfterMs?: number;
  said?: string;
}

/** A failed attempt. Its code and detail are stored and shown, so they never quote what the other side sent. */
export class CallFailure extends Error {
  readonly code: string;
  readonly retryable: boolean;
  /** It says that other calls would fail too, and so counts towards pausing them. */
  readonly isOutage: boolean;
  readonly retryAfterMs: number;
  readonly #said: string;

  constructor(
    code: string,
    detail: string,
    { retryable = true, isOutage = retryable, retryAfterMs = 0, said = '' }: FailureOptions = {},
  ) {
    super(detail);
    this.code = code;
    this.retryable = retryable;
    this.isOutage = isOutage;
    this.retryAfterMs = retryAfterMs;
    this.#said = said;
  }

  /** The callee's own words. They may quote a patient, so this is a method, which no logger will call. */
  said(): string {
    return this.#said;
  }
}
