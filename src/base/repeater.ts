/** Runs a task when asked, never two at once. Requests made during a run are served by one more run. */
export class Repeater {
  readonly #task: () => Promise<void>;
  #running: Promise<void> = Promise.resolve();
  #next: Promise<void> | null = null;

  /** `task` handles its own errors. */
  constructor(task: () => Promise<void>) {
    this.#task = task;
  }

  /** Resolves when a run that began after this call has ended. */
  run(): Promise<void> {
    this.#next ??= this.#running.then(() => {
      this.#next = null;
      this.#running = this.#task();
      return this.#running;
    });
    return this.#next;
  }

  idle(): Promise<void> {
    return this.#next ?? this.#running;
  }
}
