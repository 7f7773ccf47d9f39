import { distance } from 'fastest-levenshtein';

const plain = (name: string): string => name.toLowerCase().replaceAll(/[\s_-]/g, '');

/** The name that `typed` was probably meant to be. */
export function nearest(typed: string, names: string[]): string | undefined {
  const wanted = plain(typed);
  const [best] = names
    .map((name) => ({ name, edits: distance(wanted, plain(name)) }))
    .filter(({ name, edits }) => edits <= Math.max(2, wanted.length / 4) || plain(name).startsWith(wanted))
    .toSorted((one, other) => one.edits - other.edits);
  return best?.name;
}
