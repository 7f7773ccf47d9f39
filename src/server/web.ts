import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { refusalJson } from './errors.ts';
import { notFound, pathOf, type Route, sendJson } from './routes.ts';

/** The same folder from src/server and from dist/server. */
const BUILT_PAGES = fileURLToPath(new URL('../../dist/web', import.meta.url));

/** The board and the console. `signInOrigins` are the other sites that their scripts may call. */
export function webRoute(signInOrigins: string[], folder = BUILT_PAGES): Route {
  if (!existsSync(folder)) {
    const unbuilt = refusalJson(
      'NOT_FOUND',
      'The web pages are not built: run ./run build. The API is at /graphql.',
    );
    return (request, response) =>
      pathOf(request) === '/' ? sendJson(response, 404, unbuilt) : notFound(request, response);
  }
  const policy = [
    "default-src 'self'",
    ["connect-src 'self'", ...signInOrigins].join(' '),
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');
  const files = sirv(folder, {
    // Looks at the disk on each request, so that a rebuild under a running server breaks nothing.
    dev: true,
    etag: true,
    setHeaders(response, path) {
      // An asset's name holds the hash of its content.
      response.setHeader(
        'cache-control',
        path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache',
      );
      response.setHeader('content-security-policy', policy);
      response.setHeader('x-content-type-options', 'nosniff');
      response.setHeader('referrer-policy', 'no-referrer');
    },
  });
  return (request, response) => files(request, response, () => void notFound(request, response));
}
