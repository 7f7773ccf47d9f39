import { createStore, keptStore } from '../common/store.ts';

/** It lasts as long as the tab, since a console is often opened on a shared computer. */
export const token = keptStore<string | null>('token', null, sessionStorage);

/** Why the last session ended, unless it was by choice. */
export const endedBy = createStore<Error | null>(null);

export function endSession(cause: Error | null): void {
  endedBy.set(cause);
  token.set(null);
}
