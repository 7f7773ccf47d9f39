import { createHash } from 'node:crypto';

/** A seeded stream of choices. Each actor has its own, so one's timing cannot change another's draws. */
export function chanceFor(seed, actor) {
  let draws = 0;
  const fraction = () =>
    createHash('sha256').update(`${seed} ${actor} ${draws++}`).digest().readUInt32BE() / 2 ** 32;
  const between = (least, most) => least + Math.floor(fraction() * (most - least + 1));
  return {
    between,
    oneIn: (count) => between(1, count) === 1,
    pick: (items) => items[between(0, items.length - 1)],
    shuffle: (items) =>
      items
        .map((item) => ({ item, rank: fraction() }))
        .sort((a, b) => a.rank - b.rank)
        .map(({ item }) => item),
  };
}
