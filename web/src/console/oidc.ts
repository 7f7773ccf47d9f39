import type { UserManager } from 'oidc-client-ts';
import { ApiError } from '../../../src/client/index.ts';
import { replaceRoute } from '../common/route.ts';
import { APP_URL } from '../common/server.ts';

interface Provider {
  authority: string;
  clientId: string;
  scope: string;
  extraParams: Record<string, string>;
}

const TIMEOUT_SECONDS = 15;

/** Null where the hospital has set up no provider for the console. */
export async function readProvider(): Promise<Provider | null> {
  try {
    const response = await fetch(new URL('auth/config', APP_URL), {
      signal: AbortSignal.timeout(TIMEOUT_SECONDS * 1000),
    });
    return ((await response.json()) as { oidc: Provider | null }).oidc;
  } catch (cause) {
    throw new ApiError('UNREACHABLE', 'Wardbell did not answer.', { cause });
  }
}

async function managerFor({ authority, clientId, scope, extraParams }: Provider): Promise<UserManager> {
  const { InMemoryWebStorage, UserManager, WebStorageStateStore } = await import('oidc-client-ts');
  return new UserManager({
    authority,
    client_id: clientId,
    scope,
    redirect_uri: APP_URL,
    extraQueryParams: extraParams,
    extraTokenParams: extraParams,
    requestTimeoutInSeconds: TIMEOUT_SECONDS,
    automaticSilentRenew: false,
    // The session keeps the access token. No second copy, and no refresh token, may outlive a sign-out.
    userStore: new WebStorageStateStore({ store: new InMemoryWebStorage() }),
  });
}

/** Goes to the provider, by the authorization code flow with PKCE. */
export async function leaveToSignIn(provider: Provider): Promise<void> {
  await (await managerFor(provider)).signinRedirect({ state: location.hash.slice(1) });
}

/** Trades the provider's answer for an access token, and goes back to the view that the person left. */
export async function finishSignIn(provider: Provider): Promise<string> {
  const answer = location.href;
  replaceRoute('/console');
  const user = await (await managerFor(provider)).signinRedirectCallback(answer);
  replaceRoute(user.state as string);
  return user.access_token;
}
