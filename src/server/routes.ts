import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Log } from '../base/log.ts';
import { refusalJson } from './errors.ts';

export type Route = (request: IncomingMessage, response: ServerResponse) => unknown;

/** By exact path, for any method. */
export type Routes = Record<string, Route>;

export const pathOf = ({ url = '/' }: IncomingMessage): string => url.split('?', 1)[0] ?? '/';

export function sendJson(response: ServerResponse, status: number, json: string): void {
  response.writeHead(status, {
    'content-type': 'application/json; charset=utf-8',
    'cache-control': 'no-store',
  });
  response.end(json);
}

export const notFound: Route = (_request, response) =>
  sendJson(response, 404, refusalJson('NOT_FOUND', 'There is nothing at this path.'));

export function router(routes: Routes, fallback: Route, log: Log): (...exchange: Parameters<Route>) => void {
  const byPath = new Map(Object.entries(routes));
  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      await (byPath.get(pathOf(request)) ?? fallback)(request, response);
    } catch (err) {
      log.error({ err }, 'A request failed');
      if (response.headersSent) response.destroy();
      else sendJson(response, 500, refusalJson('INTERNAL_SERVER_ERROR', 'Unexpected error.'));
    }
  }
  return (request, response) => void serve(request, response);
}
