import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { ModesDocument, type ModesQuery } from './generated.ts';
import { useTerminal } from './terminal.ts';

/** A mode makes no notice unless it changes an alert, so boards ask. */
export function useModes(): UseQueryResult<ModesQuery> {
  const terminal = useTerminal();
  return useQuery({
    queryKey: ['modes'],
    queryFn: () => terminal.request(ModesDocument),
    refetchInterval: 10_000,
  });
}
