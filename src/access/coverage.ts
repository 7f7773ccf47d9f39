import type { CoverageGap } from '../alerts/episodes/state.ts';
import { minutes } from '../base/clock.ts';
import type { Location } from '../base/vocabulary.ts';
import type { Deps } from '../deps.ts';

/** After Wardbell itself was away, terminals get this long to come back before their silence counts. */
const RECONNECT_MS = minutes(1);

/** `current` is the gap that the place was last known to have. */
export type Coverage = (
  location: Pick<Location, 'wardCode' | 'roomId'>,
  current?: string | null,
) => CoverageGap | null;

const placeKey = (wardCode: string | null, roomId: string | null): string =>
  JSON.stringify([wardCode, roomId]);

/** Tells for any place on the line why an alert there would reach no terminal. */
export async function readCoverage(
  { db, clock, access }: Deps,
  line: string,
  offlineMs: number,
): Promise<Coverage> {
  await access.write();
  const places = await db.sql
    .selectFrom('terminal')
    .select(({ fn }) => [
      'wardCode',
      'roomId',
      fn.max<number>(fn.coalesce('lastSeenAt', 'registeredAt')).as('heardAt'),
    ])
    .where('line', '=', line)
    .where('revokedAt', 'is', null)
    .where('withdrawnAt', 'is', null)
    .groupBy(['wardCode', 'roomId'])
    .execute();
  const heard = new Map(places.map(({ wardCode, roomId, heardAt }) => [placeKey(wardCode, roomId), heardAt]));
  const now = clock.now();
  const reconnecting = now - access.presence.recordingSince < RECONNECT_MS;

  return ({ wardCode, roomId }, current) => {
    if (wardCode === null && roomId === null) return 'NO_LOCATION';
    const times = [wardCode, null].flatMap((ward) =>
      [roomId, null].flatMap((room) => heard.get(placeKey(ward, room)) ?? []),
    );
    if (times.length === 0) return 'NO_TERMINAL';
    const offline = now - Math.max(...times) >= offlineMs;
    return offline && (!reconnecting || current === 'TERMINALS_OFFLINE') ? 'TERMINALS_OFFLINE' : null;
  };
}
