// A key that names a line which does not exist would match nothing, and so page or admit nobody.
import { nearest } from '../base/nearest.ts';
import type { ConfigFile } from './file.ts';
import type { Mistake } from './mistakes.ts';

export function unknownLines({ lines, webhooks, auth }: ConfigFile): Mistake[] {
  const known = Object.keys(lines);
  const mistakesAt = (path: PropertyKey[], names: string[]): Mistake[] =>
    names.flatMap((name, index) => {
      if (known.includes(name)) return [];
      const meant = nearest(name, known);
      const advice = meant ? `Did you mean ${meant}?` : `There is: ${known.join(', ') || 'none'}.`;
      return { path: [...path, 'lines', index], cause: `is not a product line. ${advice}` };
    });

  return [
    ...Object.entries(webhooks).flatMap(([name, webhook]) =>
      mistakesAt(['webhooks', name], webhook.lines ?? []),
    ),
    ...(auth.oidc?.grants ?? []).flatMap((grant, index) =>
      Array.isArray(grant.lines) ? mistakesAt(['auth', 'oidc', 'grants', index], grant.lines) : [],
    ),
  ];
}
