import type { Duplex } from 'node:stream';
import type { ExecutionResult } from 'graphql';
import { CloseCode, type WebSocket as ProtocolSocket } from 'graphql-ws';
import { WebSocket } from 'ws';
import { seconds } from '../base/clock.ts';
import type { FeedEvent, Receiver } from '../feed/event.ts';
import { LIMITS } from './limits.ts';
import type { Feed, Results } from './operations.ts';
import type { Visit } from './visit.ts';

/** Unlike 4500 and 1011, graphql-ws clients reconnect after this. */
export const TRY_AGAIN_LATER = 1013;
/** Feeds wait for a slow reader. One that goes on asking for more without reading is dropped. */
const MOST_UNSENT_BYTES = 16 * 2 ** 20;

const AS_TEXT = { binary: false };
const END_OF_MESSAGE = Buffer.from('}');
const DONE = { done: true, value: undefined } as const;
const ignore = (): void => {};

/** One WebSocket, as graphql-ws wants it. A class, since there are thousands and closures weigh more. */
export class Connection implements ProtocolSocket {
  readonly visit: Visit;
  readonly #socket: WebSocket;
  readonly #wire: Duplex;
  #deadline: NodeJS.Timeout | undefined;
  #stopWatching = ignore;
  #bytesReadAtPing = -1;

  constructor(socket: WebSocket, wire: Duplex, visit: Visit) {
    this.visit = visit;
    this.#socket = socket;
    this.#wire = wire;
    this.#deadline = setTimeout(() => this.#turnAway(), seconds(LIMITS.authenticateSeconds));
    // After a bad or oversized frame, ws closes the socket with the fitting code by itself.
    socket.on('error', ignore);
  }

  get protocol(): string {
    return this.#socket.protocol;
  }

  get isOpen(): boolean {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  send(message: string): Promise<void> | void {
    if (this.#socket.bufferedAmount > MOST_UNSENT_BYTES) return this.#socket.terminate();
    if (this.isOpen) return new Promise((resolve) => this.#socket.send(message, () => resolve()));
  }

  close(code?: number, reason?: string): void {
    // ws throws on a reason of over 123 bytes, and graphql-ws quotes the client's own ids in some.
    this.#socket.close(code, Buffer.byteLength(reason ?? '') > 123 ? undefined : reason);
  }

  onMessage(handle: (message: string) => Promise<void>): void {
    this.#socket.on('message', (message: Buffer) => {
      if (!this.isOpen) return;
      // Operations catch their own errors, which leaves a message that only a server may send.
      handle(message.toString()).catch(() => this.close(CloseCode.BadRequest, 'Invalid message received'));
    });
  }

  /** The caller is known, so the socket may stay. */
  keep(stopWatching: () => void): void {
    this.release();
    if (this.isOpen) this.#stopWatching = stopWatching;
    else stopWatching();
  }

  release(): void {
    clearTimeout(this.#deadline);
    this.#deadline = undefined;
    this.#stopWatching();
  }

  ping(): void {
    const { bytesRead } = this.#wire as Duplex & { bytesRead: number };
    if (bytesRead === this.#bytesReadAtPing) return this.#socket.terminate();
    this.#bytesReadAtPing = bytesRead;
    this.#socket.ping();
  }

  park(id: string, feed: Feed): Results {
    return new ParkedFeed(this.#socket, this.#wire, id, feed);
  }

  #turnAway(): void {
    if (this.visit.refusal) this.close(CloseCode.Forbidden, 'A valid token is needed');
    else this.close(CloseCode.ConnectionInitialisationTimeout, 'Connection initialisation timeout');
  }
}

/** graphql-ws would serialise each event once per subscriber. So it gets an iterator that only ever ends. */
class ParkedFeed implements Results, Receiver {
  readonly wire: Duplex;
  readonly #socket: WebSocket;
  readonly #start: string;
  readonly #feed: Feed;
  #stop = ignore;
  #wake: (end: typeof DONE) => void = ignore;

  constructor(socket: WebSocket, wire: Duplex, id: string, feed: Feed) {
    this.wire = wire;
    this.#socket = socket;
    this.#start = `{"id":${JSON.stringify(id)},"type":"next","payload":`;
    this.#feed = feed;
  }

  send(event: FeedEvent): void {
    this.#socket.send(
      Buffer.concat([Buffer.from(this.#start), this.#feed.render(event), END_OF_MESSAGE]),
      AS_TEXT,
    );
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  next(): Promise<IteratorResult<ExecutionResult>> {
    this.#stop = this.#feed.source.start(this);
    return new Promise((resolve) => (this.#wake = resolve));
  }

  return(): Promise<IteratorResult<ExecutionResult>> {
    this.#stop();
    this.#wake(DONE);
    return Promise.resolve(DONE);
  }
}
