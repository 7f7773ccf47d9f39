// A commit costs far more than a message, so messages that come close together should share one. But a sender that
// awaits each answer must not be kept waiting for company that will not come.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Repeater } from '../../base/repeater.ts';

const LONGEST_WAIT_MS = 5;

export class Gathering<Item> {
  readonly #serve: (items: Item[]) => Promise<void>;
  readonly #rounds = new Repeater(() => this.#round());
  readonly #items: Item[] = [];
  /** How many senders were busy when the last round ended: those whom it served, and those who came meanwhile. */
  #expected = 0;
  #whenFull: (() => void) | null = null;

  /** `serve` handles its own errors. */
  constructor(serve: (items: Item[]) => Promise<void>) {
    this.#serve = serve;
  }

  add(item: Item): void {
    if (this.#items.push(item) >= this.#expected) this.#whenFull?.();
    void this.#rounds.run();
  }

  async #round(): Promise<void> {
    if (this.#items.length === 0) return;
    if (this.#items.length < this.#expected) await this.#waitForCompany();
    // Whatever other connections have ready comes too.
    await nextTurn();
    const items = this.#items.splice(0);
    await this.#serve(items);
    this.#expected = items.length + this.#items.length;
  }

  async #waitForCompany(): Promise<void> {
    const { promise, resolve } = Promise.withResolvers<void>();
    const timer = setTimeout(resolve, LONGEST_WAIT_MS);
    this.#whenFull = resolve;
    await promise;
    this.#whenFull = null;
    clearTimeout(timer);
  }
}
