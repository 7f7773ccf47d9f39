// Who a person is to Wardbell, from the claims of their verified token.
import { Refusal } from '../base/errors.ts';
import type { Grant, OidcConfig } from '../config/auth.ts';
import { KEY_LENGTH } from '../db/columns.ts';
import { type Caller, UNBOUND } from './caller.ts';
import { hashSecret } from './secrets.ts';

export type Claims = Record<string, unknown> & { sub: string };

/** A claim's own name may hold dots, as in `https://hospital.example/wards`, so that is tried first. */
function valuesOf(claims: Claims, name: string): string[] {
  const claim =
    claims[name] ??
    name.split('.').reduce<unknown>((within, part) => (within as Claims | undefined)?.[part], claims);
  return [claim]
    .flat()
    .filter((value) => typeof value === 'string' || typeof value === 'number')
    .map(String);
}

/** Some providers can only send a list as one text. */
const listOf = (claims: Claims, name: string): string[] =>
  valuesOf(claims, name).flatMap((value) => value.split(/\s*[,;]\s*/).filter(Boolean));

/** Null is all. A claim that is missing gives none. */
function resolve(claims: Claims, codes: Grant['wards']): string[] | null {
  if (codes === 'all') return null;
  return Array.isArray(codes) ? codes : listOf(claims, codes.claim);
}

export function personOf(
  { claims: names, grants }: Pick<OidcConfig, 'claims' | 'grants'>,
  claims: Claims,
): Caller {
  const groups = valuesOf(claims, names.groups);
  const held = grants
    .filter(({ group }) => groups.includes(group))
    .map(({ role, lines, wards }) => ({ role, lines: resolve(claims, lines), wards: resolve(claims, wards) }))
    .filter(({ lines, wards }) => lines?.length !== 0 && wards?.length !== 0);
  const [first] = held;
  if (!first)
    throw new Refusal('FORBIDDEN', 'You are signed in, but have no role, line or ward in Wardbell.');

  // Only grants that differ in nothing but their wards add up. Any wider mix would give more than each does.
  const alike = held.filter(
    ({ role, lines }) => role === first.role && String(lines) === String(first.lines),
  );
  const id = `person:${claims.sub}`;
  return {
    ...UNBOUND,
    id: id.length <= KEY_LENGTH ? id : `person:${hashSecret(claims.sub)}`,
    name: valuesOf(claims, names.name)[0] ?? valuesOf(claims, 'preferred_username')[0] ?? claims.sub,
    role: first.role,
    lines: first.lines,
    wards: alike.some(({ wards }) => wards === null)
      ? null
      : [...new Set(alike.flatMap(({ wards }) => wards ?? []))],
    recipientId: valuesOf(claims, names.recipientId)[0] ?? null,
  };
}
