import { isLoopback } from '../base/loopback.ts';

export const NEEDS_TLS =
  'the server wants TLS, or to send its public key, before it takes a password. Add ?ssl={"rejectUnauthorized":true} ' +
  'to the URL or, on a network that you trust, ?allowPublicKeyRetrieval=true';

/** The URL's parameters are mysql2's. Nobody can tamper with a key that comes over loopback, so there it is taken. */
export const mysqlOptions = (uri: string): { uri: string; allowPublicKeyRetrieval?: true } =>
  isLoopback(new URL(uri).hostname) ? { uri, allowPublicKeyRetrieval: true } : { uri };
