import { createClient as createSseClient } from 'graphql-sse';
import { createClient as createSocketClient } from 'graphql-ws';
import { WebSocket } from 'ws';

export const NOTICE_FIELDS = `
  id productLine seq event rings reason alertId kind state level summary findings { code text } suggestions
  assessedBy patient { key name bedNo } location { wardCode roomId deptCode } vitals { code value time }
  createdAt openedAt escalations shelvedUntil acknowledgedBy profile alarmId`;

export const FEED = `
  subscription ($productLine: String, $wardCode: String, $roomId: String, $afterSeq: Int, $mine: Boolean) {
    feed(productLine: $productLine, wardCode: $wardCode, roomId: $roomId, afterSeq: $afterSeq, mine: $mine) {
      type cursor notices { ${NOTICE_FIELDS} }
      status { productLine source analyzer lagSeconds headSeq at shadow shadowWards }
    }
  }`;

const PATIENCE_MS = Number(process.env.TEST_PATIENCE_MS ?? 30_000);

/** `code` is the GraphQL error's, or the socket's close code. */
function failure(cause) {
  if (cause instanceof Error) return cause;
  const [first] = Array.isArray(cause) ? cause : [];
  return Object.assign(new Error(first?.message ?? `Closed: ${cause.reason ?? cause.message}`), {
    code: first ? first.extensions?.code : cause.code,
    errors: cause,
  });
}

/** A predicate from a function, or from an object whose every key must match. */
function matcher(wanted = {}) {
  if (typeof wanted === 'function') return wanted;
  if (wanted === null || typeof wanted !== 'object') return (value) => value === wanted;
  return (value) => Object.entries(wanted).every(([key, part]) => matcher(part)(value?.[key]));
}

/** Buffers all that a subscription sends. It never reconnects, so a test sees every break. */
function record(client, payload) {
  const results = [];
  const wakers = new Set();
  const { promise: ended, resolve } = Promise.withResolvers();
  let end;
  const finish = (error) => {
    end ??= { error };
    resolve(end.error);
    wakers.forEach((wake) => wake());
  };
  const unsubscribe = client.subscribe(payload, {
    next({ data, errors }) {
      if (errors) return finish(failure(errors));
      results.push(data);
      wakers.forEach((wake) => wake());
    },
    error: (cause) => finish(failure(cause)),
    complete: () => finish(null),
  });

  /** Takes items of `list()` in turn, passing over those that do not match. */
  function reader(list) {
    let position = 0;
    return (wanted) => {
      const timeout = new Error();
      const { promise, resolve, reject } = Promise.withResolvers();
      const timer = setTimeout(() => {
        timeout.message = `Nothing matched ${JSON.stringify(wanted)} in ${JSON.stringify(list().slice(position))}`;
        reject(timeout);
      }, PATIENCE_MS);
      function wake() {
        const found = list().findIndex((item, index) => index >= position && matcher(wanted)(item));
        if (found < 0 && !end) return;
        wakers.delete(wake);
        if (found < 0) return reject(end.error ?? new Error('The subscription completed'));
        position = found + 1;
        resolve(list()[found]);
      }
      wakers.add(wake);
      wake();
      return promise.finally(() => (clearTimeout(timer), wakers.delete(wake)));
    };
  }

  function close() {
    unsubscribe();
    void client.dispose()?.catch(() => {});
    finish(null);
  }
  /** `ended` resolves to the error that ended the subscription, or to null. */
  return { results, ended, reader, next: reader(() => results), close, [Symbol.dispose]: close };
}

/** A client of the server at `url`, on the official graphql-ws and graphql-sse clients. */
export function connectClient(url, token) {
  const endpoint = new URL('/graphql', url).href;
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const streams = new Set();

  function subscribe(query, variables, { transport = 'ws' } = {}) {
    const client =
      transport === 'sse'
        ? createSseClient({ url: endpoint, headers, retryAttempts: 0 })
        : createSocketClient({
            url: endpoint.replace('http', 'ws'),
            webSocketImpl: WebSocket,
            connectionParams: headers,
            retryAttempts: 0,
          });
    const stream = record(client, { query, variables });
    streams.add(stream);
    return stream;
  }

  /** Resolves to the data, or throws an Error with the refusal's `code`. */
  async function request(query, variables, { transport = 'http' } = {}) {
    if (transport !== 'http') {
      using stream = subscribe(query, variables, { transport });
      return await stream.next();
    }
    const response = await fetch(endpoint, {
      method: 'POST',
      headers: { ...headers, 'content-type': 'application/json' },
      body: JSON.stringify({ query, variables }),
    });
    const { data, errors } = await response.json();
    if (errors) throw failure(errors);
    return data;
  }

  function feed(args = {}, options = {}) {
    const { results, ended, reader, close } = subscribe(FEED, args, options);
    const events = () => results.map((result) => result.feed);
    const notices = () => events().flatMap((event) => event.notices);
    const self = {
      get events() {
        return events();
      },
      /** Those of snapshots too. */
      get notices() {
        return notices();
      },
      get cursor() {
        return events().at(-1)?.cursor;
      },
      /** The next notice that matches. */
      next: reader(notices),
      nextEvent: reader(events),
      /** Waits for the first heartbeat, and resolves to this feed. */
      ready: () => reader(events)({ type: 'HEARTBEAT' }).then(() => self),
      ended,
      close,
      [Symbol.dispose]: close,
    };
    return self;
  }

  const close = () => streams.forEach((stream) => stream.close());
  return { url, token, request, subscribe, feed, close, [Symbol.dispose]: close };
}
