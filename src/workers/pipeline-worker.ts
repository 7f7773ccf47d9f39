// Works one lane. Each turn is one transaction: it settles the calls that ended, and claims the next ones.
import pTimeout from 'p-timeout';
import { seconds } from '../base/clock.ts';
import { Repeater } from '../base/repeater.ts';
import { isDatabaseOutage } from '../db/errors.ts';
import type { Engine } from '../engine/engine.ts';
import { Call } from '../engine/call.ts';
import { type Claim, claim, type Claimed, renew, vouchFor } from '../engine/claim.ts';
import type { Lane } from '../engine/lane.ts';
import type { Delivery, Queue } from '../engine/queues/queue.ts';
import { settle } from '../engine/settle.ts';
import { isOpen } from '../engine/breaker.ts';

/** How soon a slot that another instance freed is noticed. */
const RETRY_MS = 200;
/** After a call this long, a moment's wait for the broker costs nothing. */
const SLOW_CALL_MS = 100;
/** The longest that a free slot waits for the broker's next message, in case it is urgent. */
const BROKER_WAIT_MS = 400;
const RENEW_MS = seconds(1);
const SHUTDOWN_PATIENCE_MS = seconds(4);

interface Turn {
  ended: Call[];
  running: Call[];
  waiting: Delivery[];
  /** The pipelines of all messages that wait here, when it is time to say so. */
  inHand: string[];
}

export class PipelineWorker {
  readonly #deps: Engine;
  readonly #lane: Lane;
  readonly #id: string;
  readonly #turns = new Repeater(() => this.#takeTurn());
  readonly #retry = setTimeout(() => void this.#turns.run(), RETRY_MS);
  readonly #renewals = setInterval(() => void this.renewLeases(), RENEW_MS);
  /** Delivered since the last turn began. */
  readonly #inbox: Delivery[] = [];
  /** Waiting for a slot, by pipeline id, oldest first. */
  readonly #held = new Map<string, Delivery>();
  /** A call's message is acknowledged only once its outcome is committed. */
  readonly #calls = new Map<Call, Delivery | undefined>();
  #awaitsBrokerUntil = 0;
  #renewalDue = false;
  #stopping = false;

  constructor(deps: Engine, queue: Queue, lane: Lane, id: string) {
    this.#deps = deps;
    this.#lane = lane;
    this.#id = id;
    queue.consume(lane.name, {
      prefetch: () => this.#prefetch,
      deliver: (delivery) => {
        this.#inbox.push(delivery);
        this.#awaitsBrokerUntil = 0;
        void this.#turns.run();
      },
    });
  }

  renewLeases(): Promise<void> {
    this.#renewalDue = true;
    return this.#turns.run();
  }

  /** Gives calls a moment to finish, and releases the others for any worker to take. */
  async stop(): Promise<void> {
    this.#stopping = true;
    await this.#turns.idle();
    await this.#untilCallsEnd(SHUTDOWN_PATIENCE_MS);
    for (const call of this.#calls.keys()) call.release();
    clearTimeout(this.#retry);
    clearInterval(this.#renewals);
    await this.#turns.run();
  }

  get #concurrency(): number {
    return this.#deps.lanes.settings(this.#lane.name).analyzerConcurrency;
  }

  /** A few in hand for each slot, so that none stands empty while the broker delivers. */
  get #prefetch(): number {
    return 3 * this.#concurrency;
  }

  async #untilCallsEnd(milliseconds: number): Promise<void> {
    await pTimeout(Promise.all([...this.#calls.keys()].map(({ ended }) => ended)), {
      milliseconds,
      message: false,
    });
  }

  async #takeTurn(): Promise<void> {
    const turn = this.#plan();
    if (this.#held.size + turn.ended.length > 0) this.#retry.refresh();
    if (Object.values(turn).every(({ length }) => length === 0)) return;
    try {
      await this.#commit(turn);
    } catch (err) {
      // In an outage everything stays in hand for the next turn.
      if (isDatabaseOutage(err)) return;
      this.#deps.log.error({ err, line: this.#lane.name }, 'A turn of the worker failed');
      await this.#commitSingly(turn);
    }
  }

  #plan(): Turn {
    for (const delivery of this.#inbox.splice(0)) {
      const earlier = this.#held.get(delivery.pipelineId);
      earlier?.ack();
      this.#held.set(delivery.pipelineId, delivery);
    }
    const { ended = [], running = [] } = Object.groupBy(this.#calls.keys(), (call) =>
      call.outcome ? 'ended' : 'running',
    );
    // With our hands full, an urgent message may be next in the queue. Settling first lets it in before the choice.
    const handsFull = this.#held.size + this.#calls.size >= this.#prefetch;
    if (handsFull && ended.some(({ outcome }) => (outcome?.durationMs ?? 0) >= SLOW_CALL_MS)) {
      this.#awaitsBrokerUntil = performance.now() + BROKER_WAIT_MS;
    }
    const awaitsBroker = performance.now() < this.#awaitsBrokerUntil;
    const slots = this.#stopping || awaitsBroker ? 0 : Math.max(0, this.#concurrency - running.length);
    const waiting = [...this.#held.values()];
    // Probes take turns: an urgent request that always fails must not keep the breaker open.
    if (!isOpen(this.#deps.lanes.state(this.#lane.name).breaker)) {
      waiting.sort((one, other) => Number(other.urgent) - Number(one.urgent));
    }
    const renewing = this.#renewalDue ? running : [];
    const inHand = this.#renewalDue ? [...this.#held.keys()] : [];
    this.#renewalDue = false;
    // Each message that a turn looks at costs two rows. It gets a spare for each slot, since some are stale or early.
    return { ended, running: renewing, waiting: waiting.slice(0, 2 * slots), inHand };
  }

  async #commit({ ended, running, waiting, inHand }: Turn): Promise<void> {
    const outcomes = ended.flatMap(({ outcome }) => outcome ?? []);
    const leases = running.map((call) => call.claim);
    const { lost, claims, stale } = await this.#deps.lanes.write(this.#lane.name, async (tx) => {
      await settle(tx, this.#lane, outcomes);
      const lost = leases.length > 0 ? await renew(tx, leases) : [];
      await vouchFor(tx, inHand);
      const claimed: Claimed =
        waiting.length > 0 ? await claim(tx, this.#lane, this.#id, waiting) : { claims: [], stale: [] };
      return { lost, ...claimed };
    });

    for (const call of [...ended, ...running.filter((each) => lost.includes(each.claim))]) this.#forget(call);
    for (const pipelineId of stale) this.#takeHeld(pipelineId)?.ack();
    if (stale.length > 0) void this.#turns.run();
    for (const won of claims) this.#takeOn(won).start();
  }

  #takeOn(won: Claim): Call {
    const call = new Call(this.#deps, this.#lane, won);
    this.#calls.set(call, this.#takeHeld(won.pipelineId));
    void call.ended.then(() => this.#turns.run());
    return call;
  }

  /** One pipeline that cannot be written must not hold up the rest. The sweeper brings back what is dropped. */
  async #commitSingly({ ended, waiting }: Turn): Promise<void> {
    const attempt = (pipelineId: string, part: Partial<Turn>, drop: () => void): Promise<void> =>
      this.#commit({ ended: [], running: [], waiting: [], inHand: [], ...part }).catch((err: unknown) => {
        if (isDatabaseOutage(err)) return;
        this.#deps.log.error({ err, line: this.#lane.name, pipelineId }, 'A pipeline could not be written');
        drop();
      });
    for (const call of ended)
      await attempt(call.claim.pipelineId, { ended: [call] }, () => this.#forget(call));
    for (const delivery of waiting) {
      const { pipelineId } = delivery;
      await attempt(pipelineId, { waiting: [delivery] }, () => this.#takeHeld(pipelineId)?.ack());
    }
  }

  #takeHeld(pipelineId: string): Delivery | undefined {
    const delivery = this.#held.get(pipelineId);
    this.#held.delete(pipelineId);
    return delivery;
  }

  #forget(call: Call): void {
    call.release();
    this.#calls.get(call)?.ack();
    this.#calls.delete(call);
  }
}
