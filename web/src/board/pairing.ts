import type { Licence } from '../../../src/client/index.ts';
import { keptStore, type Store } from '../common/store.ts';

/** Boards with different names keep separate licences, so one browser can show two. */
export const licenceStore = (boardName: string): Store<Licence | null> =>
  keptStore<Licence | null>(`licence.${boardName}`, null);

/** A licence binds to a MAC address, which no browser reveals. So each browser makes one up, once. */
export function browserMac(): string {
  const kept = keptStore<string | null>('mac', null);
  const mac = kept.get() ?? randomMac();
  kept.set(mac);
  return mac;
}

function randomMac(): string {
  // A first byte of 02 means locally administered, which no network card's own address is.
  const bytes = [0x02, ...crypto.getRandomValues(new Uint8Array(5))];
  return bytes.map((byte) => byte.toString(16).padStart(2, '0')).join(':');
}
