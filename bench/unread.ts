// The unread list over HTTP, from MySQL, beside peers on MikroORM's entities.
import pLimit from 'p-limit';
import { compared, interleave } from './support/compare.ts';
import { cpuOf } from './support/measure.ts';
import { NOTICE } from './support/notices.ts';
import { graphql } from './support/server.ts';
import { setStage } from './support/stage.ts';

const QUERY = `{ unreadNotices(first: 20) { nodes { ${NOTICE} } } }`;
const REQUESTS = 3000;

export async function unread({ runs, peers }) {
  await using stage = await setStage({ field: 'wardCode', places: 40, each: 5 });
  await stage.commit(stage.draft(Array.from({ length: 250 }, () => stage.places).flat()));

  const costs = await interleave(
    ['Wardbell', ...(peers ? ['Yoga', 'Mercurius'] : [])],
    runs,
    async (name) => {
      await using server = await stage.servers[name].start();
      const ask = (count) =>
        pLimit(16).map(Array.from({ length: count }), async (_, index) => {
          const { tokens, place } = stage.terminals[index % stage.terminals.length];
          const { nodes } = (await graphql(server.url, name === 'Wardbell' ? tokens.own : tokens.peer, QUERY))
            .unreadNotices;
          if (nodes.length !== 20 || nodes.some(({ location }) => location.wardCode !== place))
            throw new Error(`${name} gave a wrong list`);
        });
      await ask(REQUESTS);
      const before = cpuOf(server.pid);
      await ask(REQUESTS);
      return { cpu: (cpuOf(server.pid) - before) / REQUESTS };
    },
  );
  return [
    compared('µs a request, beside Yoga', costs('cpu'), ['Yoga'], 2),
    compared('the same, beside Mercurius', costs('cpu'), ['Mercurius'], 1),
  ];
}
