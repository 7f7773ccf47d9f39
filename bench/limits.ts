// How quickly each limit refuses, while a terminal waits for its alert.
import { connectClient } from '../test/support/client.ts';
import { memoryOf, round, timeEach } from './support/measure.ts';
import { tokenFor } from './support/server.ts';
import { ABNORMAL, startSite } from './support/site.ts';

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

export async function limits() {
  await using site = await startSite({ patients: 20, profile: 'embedded' });
  using terminal = connectClient(site.server.url, await tokenFor(site.server, {}));
  const feed = await terminal.feed().ready();
  const rows = [];
  for (const [index, [limit, [query, variables]]] of Object.entries(TOO_MUCH).entries()) {
    await site.chart([index], ABNORMAL);
    const row = { limit };
    for (const transport of ['http', 'ws']) {
      const refuse = () =>
        terminal.request(query, variables, { transport }).then(
          () => Promise.reject(new Error(`${limit} was let through`)),
          ({ code }) => (row[transport] = code),
        );
      row[`slowest of 30, ${transport}`] = round(Math.max(...(await timeEach(30, refuse))));
    }
    await feed.next({ patient: { key: `P${index}` } });
    rows.push({ ...row, 'peak MB': round(memoryOf(site.server.pid, 'VmHWM'), 0) });
  }
  return rows;
}
