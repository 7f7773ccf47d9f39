// How quickly each limit refuses, with the server's heap capped, while a terminal waits for its alert.
import { connectClient } from '../test/support/client.ts';
import { memoryOf, round } from './support/measure.ts';
import { openSocket, overHttp } from './support/plain-clients.ts';
import { tokenFor } from './support/server.ts';
import { ABNORMAL, startSite } from './support/site.ts';
import { LIMITS } from '../src/server/limits.ts';

const HEAP_CAP = '--max-old-space-size=512';
const FEWEST_TRIES = 30;

const many = (count, each) => Array.from({ length: count }, (_, index) => each(index)).join(' ');
const TOO_MUCH = {
  'body or frame of 5 MB': [`{ me { id } } #${'x'.repeat(5e6)}`],
  words: [`{ ${'a '.repeat(60_000)} }`],
  depth: [`${'{ a '.repeat(900)}${'}'.repeat(900)}`],
  aliases: [`{ ${many(400, (index) => `a${index}: me { id }`)} }`],
  repeats: [`{ me { ${'id '.repeat(900)} } }`],
  'fragments that multiply': [
    `{ ...F0 } ${many(40, (index) => `fragment F${index} on Query { ...F${index + 1} ...F${index + 1} }`)}`,
  ],
  cost: [
    `{ ${many(29, (index) => `a${index}: alerts(first: 200) { nodes { id kind state level openedAt } }`)} }`,
  ],
  'page size': ['{ alerts(first: 1000000) { nodes { id } } }'],
  'nested variables': [
    'mutation ($alarm: JSON!) { reportDeviceAlarm(alarm: $alarm) { state } }',
    { alarm: JSON.parse('['.repeat(2000) + ']'.repeat(2000)) },
  ],
  'licence attempts': [
    'mutation { issueTerminalToken(license: "guess", mac: "020000000001", productLine: "ICU") { token } }',
  ],
};

/** Each try resolves to its refusal's code, and the milliseconds from the first byte sent. */
function triesOf(url, token) {
  const tries = Object.entries(TOO_MUCH).flatMap(([limit, [query, variables]]) => {
    const body = Buffer.from(JSON.stringify({ query, variables }));
    const frame = Buffer.from(
      JSON.stringify({ id: 'last', type: 'subscribe', payload: { query, variables } }),
    );
    const ways = {
      HTTP: () => overHttp(url, token, body, 'application/json'),
      'HTTP, chunked': () => overHttp(url, token, [body].values(), 'application/json'),
      SSE: () => overHttp(url, token, body, 'text/event-stream'),
      async WebSocket() {
        using socket = await openSocket(url, token);
        return await socket.refusalOf(frame);
      },
    };
    return Object.entries(ways).map(([over, attempt]) => ({ limit, over, attempt }));
  });

  const subscription = (id) =>
    JSON.stringify({ id, type: 'subscribe', payload: { query: 'subscription { feed { type } }' } });
  async function oneSubscriptionTooMany() {
    using socket = await openSocket(url, token);
    for (let id = 0; id < LIMITS.subscriptionsPerSocket; id++) socket.send(subscription(String(id)));
    return await socket.refusalOf(subscription('last'));
  }
  /** Counted from the deadline. */
  async function neverAuthenticate() {
    using socket = await openSocket(url);
    const { code, ms } = await socket.refusalOf();
    return { code, ms: ms - LIMITS.authenticateSeconds * 1000 };
  }
  return [
    ...tries,
    { limit: 'subscriptions on a socket', over: 'WebSocket', attempt: oneSubscriptionTooMany },
    { limit: 'time to authenticate', over: 'WebSocket', attempt: neverAuthenticate, atOnce: FEWEST_TRIES },
  ];
}

export async function limits() {
  await using site = await startSite({ patients: 50, profile: 'embedded', nodeOptions: [HEAP_CAP] });
  const { url, pid } = site.server;
  using terminal = connectClient(url, await tokenFor(site.server, {}));
  const feed = await terminal.feed().ready();
  const rows = [];
  for (const [index, { limit, over, attempt, atOnce = 1 }] of triesOf(url, terminal.token).entries()) {
    await site.chart([index], ABNORMAL);
    const chartedAt = performance.now();
    const alert = { ms: null };
    const alerted = feed.next({ patient: { key: `P${index}` } }).then(() => {
      alert.ms = performance.now() - chartedAt;
    });
    const refusals = [];
    while (refusals.length < FEWEST_TRIES || alert.ms === null)
      refusals.push(...(await Promise.all(Array.from({ length: atOnce }, attempt))));
    await alerted;
    rows.push({
      limit,
      over,
      refusal: refusals.at(-1).code,
      tries: refusals.length,
      'slowest ms': round(Math.max(...refusals.map(({ ms }) => ms))),
      'alert after ms': round(alert.ms, 0),
      'peak MB': round(memoryOf(pid, 'VmHWM'), 0),
    });
  }
  return rows;
}
