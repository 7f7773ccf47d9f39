import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/**
 * A loopback TCP proxy in front of the server at `targetUrl`. Give `proxy.url` to the code under test.
 *
 * - `cut()` drops every connection and resets new ones, until `restore()`.
 * - `drop()` drops every connection once; new ones work.
 * - `stall()` moves no bytes and closes nothing, until `restore()` lets what was held through.
 * - `abandon()` stalls today's connections for good, as a firewall that forgot them does; new ones work.
 * - `delay(ms)` holds each chunk back, until `restore()`.
 * - `leadTo(url)` sends new connections to another server.
 * - `onRequest(listener)` sees each chunk from a client, once forwarded. Returns a function that stops it.
 */
export async function startProxy(targetUrl) {
  let target = new URL(targetUrl);
  const links = new Set();
  const listeners = new Set();
  let mode = 'open';
  let delayMs = 0;

  function link(client) {
    const upstream = connect({ host: target.hostname, port: Number(target.port), noDelay: true });
    const held = [];
    const self = {
      abandoned: false,
      // A close is held back like any byte: neither side of a stalled link learns of the other's.
      pass(step) {
        held.push({ step, due: performance.now() + delayMs });
        self.flush();
      },
      flush() {
        while (held.length > 0 && mode === 'open' && !self.abandoned) {
          const wait = held[0].due - performance.now();
          if (wait > 0) return void setTimeout(() => self.flush(), wait).unref();
          held.shift().step();
        }
      },
      destroy() {
        client.destroy();
        upstream.destroy();
        links.delete(self);
      },
    };
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ]) {
      from.on('error', () => {}); // 'close' follows
      from.on('close', () => self.pass(() => to.end(() => self.destroy())));
      // One chunk at a time, so that a stall or a slow reader pushes back on the sender.
      from.on('data', (chunk) => {
        from.pause();
        self.pass(() => {
          to.write(chunk, () => from.resume());
          if (from === client) listeners.forEach((listener) => listener(chunk));
        });
      });
    }
    links.add(self);
  }

  const server = createServer({ noDelay: true }, (client) =>
    mode === 'cut' ? client.resetAndDestroy() : link(client),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();

  const drop = () => links.forEach((each) => each.destroy());
  async function close() {
    drop();
    await new Promise((resolve) => server.close(resolve));
  }

  return {
    url: Object.assign(new URL(target), { hostname: '127.0.0.1', port }).href,
    port,
    connections: () => links.size,
    drop,
    cut() {
      mode = 'cut';
      drop();
    },
    stall() {
      mode = 'stalled';
    },
    abandon() {
      links.forEach((each) => (each.abandoned = true));
    },
    delay(ms) {
      delayMs = ms;
    },
    restore() {
      mode = 'open';
      delayMs = 0;
      links.forEach((each) => each.flush());
    },
    leadTo(url) {
      target = new URL(url);
    },
    onRequest(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}
