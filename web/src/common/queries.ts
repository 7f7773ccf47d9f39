import { QueryClient } from '@tanstack/react-query';

/** By default a request waits while the browser thinks it is offline, and is retried behind a spinner. Here every failure shows at once. */
export const createQueryClient = (): QueryClient =>
  new QueryClient({
    defaultOptions: {
      queries: { retry: false, networkMode: 'always' },
      mutations: { networkMode: 'always', gcTime: 0 },
    },
  });
