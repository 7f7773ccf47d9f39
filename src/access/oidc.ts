import { createRemoteJWKSet, errors, jwtVerify, type JWTVerifyGetKey } from 'jose';
import { z } from 'zod';
import { seconds } from '../base/clock.ts';
import { Refusal } from '../base/errors.ts';
import type { Log } from '../base/log.ts';
import { type OidcConfig, providerUrlSchema } from '../config/auth.ts';
import type { Config } from '../config/load.ts';
import type { Caller } from './caller.ts';
import { type Claims, personOf } from './people.ts';

const TIMEOUT_MS = seconds(5);
/** The least time between two fetches of the keys, however many tokens name one that is unknown. */
const COOLDOWN_MS = seconds(1);

const discoverySchema = z.object({ issuer: z.string().optional(), jwks_uri: providerUrlSchema });
export type Discovery = z.output<typeof discoverySchema>;

export interface SignInOptions {
  oidc: { authority: string; clientId: string; scope: string; extraParams: Record<string, string> } | null;
}

/** What the web console needs to start a sign-in. It is public. */
export const signInOptions = ({ auth: { oidc } }: Pick<Config, 'auth'>): SignInOptions => ({
  oidc: oidc?.console ? { authority: oidc.issuer, ...oidc.console } : null,
});

export async function discover({ issuer }: OidcConfig): Promise<Discovery> {
  const response = await fetch(`${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`, {
    signal: AbortSignal.timeout(TIMEOUT_MS),
    redirect: 'error',
  });
  if (!response.ok) throw new Error(`Discovery answered with status ${response.status}`);
  return discoverySchema.parse(await response.json());
}

/** Checks people's access tokens against the keys of the hospital's provider, and follows their rotation. */
export class OidcProvider {
  readonly #config: OidcConfig;
  readonly #log: Log;
  #keys: Promise<JWTVerifyGetKey> | null = null;

  constructor(config: OidcConfig, log: Log) {
    this.#config = config;
    this.#log = log;
  }

  async verify(token: string, now: number): Promise<{ caller: Caller; expiresAt: number }> {
    const { issuer, audience } = this.#config;
    const { payload } = await jwtVerify<Claims & { exp: number }>(token, this.#keyFor, {
      issuer,
      audience,
      requiredClaims: ['sub', 'exp'],
      currentDate: new Date(now),
      // For a provider whose clock is ahead. The session itself ends at `exp` exactly.
      clockTolerance: 60,
    });
    return { caller: personOf(this.#config, payload), expiresAt: payload.exp * 1000 };
  }

  readonly #keyFor: JWTVerifyGetKey = async (header, token) => {
    try {
      return await (
        await (this.#keys ??= this.#openKeys())
      )(header, token);
    } catch (err) {
      const { JWKSNoMatchingKey, JWKSMultipleMatchingKeys, JOSENotSupported } = errors;
      if ([JWKSNoMatchingKey, JWKSMultipleMatchingKeys, JOSENotSupported].some((kind) => err instanceof kind))
        throw err;
      this.#log.warn({ err }, "The sign-on provider's keys cannot be read");
      throw new Refusal('UNAVAILABLE', 'The sign-on provider cannot be reached. Try again.');
    }
  };

  async #openKeys(): Promise<JWTVerifyGetKey> {
    try {
      const url = this.#config.jwksUrl ?? (await discover(this.#config)).jwks_uri;
      return createRemoteJWKSet(new URL(url), { timeoutDuration: TIMEOUT_MS, cooldownDuration: COOLDOWN_MS });
    } catch (error) {
      this.#keys = null;
      throw error;
    }
  }
}
