// Subscriptions over server-sent events, in the "distinct connections" mode of the GraphQL over SSE protocol.
import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { PassThrough } from 'node:stream';
import type { Stream } from '../access/sessions.ts';
import { seconds } from '../base/clock.ts';
import { refusalJson } from './errors.ts';
import type { Feed, Results } from './operations.ts';
import type { Api, Visit } from './visit.ts';

const KEEP_ALIVE_MS = seconds(10);
const COMMENT = ':\n\n';

/** No proxy may hold events back, to buffer or to compress them. */
export const EVENT_STREAM_HEADERS = {
  'content-type': 'text/event-stream; charset=utf-8',
  'cache-control': 'no-store, no-transform',
  'x-accel-buffering': 'no',
};

/** The body of the response. All that it holds is let go when the response closes, however that happens. */
export function eventStream(
  api: Api,
  visit: Visit,
  stream: Feed | Results,
  response: ServerResponse,
): PassThrough {
  const body = new PassThrough();
  const write = (text: string): unknown => body.writable && body.write(text);
  const send = (json: string): unknown => write(`event: next\ndata: ${json}\n\n`);
  const complete = (): unknown => body.writable && body.end('event: complete\ndata:\n\n');

  async function pump(results: Results): Promise<void> {
    for await (const result of results) {
      send(JSON.stringify(result));
      if (body.writableNeedDrain) await once(body, 'drain');
    }
    complete();
  }
  function start(): () => unknown {
    if ('source' in stream) {
      return stream.source.start({ wire: body, send: (event) => send(event.renderedBy(stream.renderer)) });
    }
    pump(stream).catch(() => response.destroy());
    return () =>
      stream.return?.().catch((err: unknown) => api.deps.log.error({ err }, 'A stream did not end cleanly'));
  }

  write(COMMENT);
  const keepAlive = setInterval(() => body.writableNeedDrain || write(COMMENT), KEEP_ALIVE_MS);
  const stop = start();
  const watched: Stream = {
    cutOff() {
      send(refusalJson('UNAUTHENTICATED', 'The token is no longer valid.'));
      complete();
    },
  };
  if (visit.session) api.sessions.watch(watched, visit.session);
  api.deps.metrics.connections.inc();

  function release(): void {
    api.deps.metrics.connections.dec();
    clearInterval(keepAlive);
    stop();
    api.sessions.unwatch(watched);
    body.destroy();
  }
  if (response.closed) release();
  else response.once('close', release);
  return body;
}
