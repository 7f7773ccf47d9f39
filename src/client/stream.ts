import { CloseCode, createClient } from 'graphql-ws';
import { FeedDocument, type FeedSubscription, type FeedSubscriptionVariables } from './generated.ts';
import { ApiError, errorOf } from './request.ts';

export type FeedEvent = FeedSubscription['feed'];

export interface StreamOptions {
  url: string;
  token: string;
  variables: FeedSubscriptionVariables;
  silenceMs: number;
  signal: AbortSignal;
  onEvent: (event: FeedEvent) => void;
}

/** graphql-ws ends a subscription with GraphQL errors, a close event or a socket error. */
function explain(ending: unknown): ApiError {
  if (Array.isArray(ending)) return errorOf(ending[0]);
  if ((ending as { code?: unknown } | null)?.code === CloseCode.Forbidden) {
    return new ApiError('UNAUTHENTICATED', 'The token has expired or was revoked.');
  }
  return new ApiError('UNREACHABLE', 'The connection was lost.', { cause: ending });
}

/**
 * Follows the feed over one socket, and resolves with why that ended. Retrying is the caller's job:
 * graphql-ws would subscribe again with the cursor that it began with, and gives up on many close codes.
 */
export function streamFeed({
  url,
  token,
  variables,
  silenceMs,
  signal,
  onEvent,
}: StreamOptions): Promise<ApiError> {
  return new Promise((resolve) => {
    const client = createClient({
      url: url.replace(/^http/, 'ws'),
      connectionParams: { authorization: `Bearer ${token}` },
      retryAttempts: 0,
    });
    let watchdog: ReturnType<typeof setTimeout> | undefined;

    const end = (error: ApiError): void => {
      clearTimeout(watchdog);
      signal.removeEventListener('abort', lost);
      unsubscribe();
      // A dead link never answers a polite close.
      client.terminate();
      resolve(error);
    };
    const lost = (ending?: unknown): void => end(explain(ending));
    const expectAnEvent = (): void => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => end(new ApiError('UNREACHABLE', 'The server has gone silent.')), silenceMs);
    };

    const unsubscribe = client.subscribe<FeedSubscription>(
      { query: FeedDocument.toString(), variables },
      {
        next: ({ data, errors }) => {
          if (errors || !data) return lost(errors);
          expectAnEvent();
          onEvent(data.feed);
        },
        error: lost,
        complete: lost,
      },
    );
    signal.addEventListener('abort', lost);
    expectAnEvent();
  });
}
