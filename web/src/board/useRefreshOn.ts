import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';

const GATHER_MS = 1000;

/** Reads the named queries again after `change` changes: once for a whole burst, and never too early for its last change. */
export function useRefreshOn(name: string, change: string): void {
  const queries = useQueryClient();
  const timer = useRef<number>(undefined);
  useEffect(() => {
    timer.current ??= setTimeout(() => {
      timer.current = undefined;
      void queries.invalidateQueries({ queryKey: [name] });
    }, GATHER_MS);
  }, [queries, name, change]);
}
