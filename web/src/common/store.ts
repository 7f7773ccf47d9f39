import { useSyncExternalStore } from 'react';

/** A value that lives outside React. */
export interface Store<Value> {
  get: () => Value;
  set: (value: Value) => void;
  subscribe: (listener: () => void) => () => void;
}

export function createStore<Value>(initial: Value): Store<Value> {
  const listeners = new Set<() => void>();
  let current = initial;
  return {
    get: () => current,
    set: (value) => {
      current = value;
      for (const listener of listeners) listener();
    },
    subscribe: (listener) => {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}

/** A store that the browser keeps across reloads. */
export function keptStore<Value>(
  name: string,
  initial: Value,
  storage: Storage = localStorage,
): Store<Value> {
  const key = `wardbell.${name}`;
  const kept = storage.getItem(key);
  const store = createStore(kept === null ? initial : (JSON.parse(kept) as Value));
  store.subscribe(() => storage.setItem(key, JSON.stringify(store.get())));
  return store;
}

export const useStore = <Value>(store: Store<Value>): Value =>
  useSyncExternalStore(store.subscribe, store.get);
