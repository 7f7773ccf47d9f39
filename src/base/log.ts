import { type DestinationStream, type Logger, pino } from 'pino';

export type Log = Logger;

interface DriverError extends Error {
  code?: unknown;
  sql?: unknown;
  sqlState?: unknown;
}

/** Database errors quote their query and its values, which can name a patient. Their code says enough. */
function withoutData(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const { name, message, stack, code, sql, sqlState, cause } = error as DriverError;
  const quotesData = sql !== undefined || sqlState !== undefined || name.endsWith('Exception');
  return {
    type: name,
    code,
    message: quotesData || name === 'SyntaxError' ? undefined : message,
    at: stack?.split('\n').flatMap((frame) => (frame.startsWith('    at ') ? [frame.slice(7)] : [])),
    cause: cause === undefined ? undefined : withoutData(cause),
  };
}

/** Log errors as `{ err }`. */
export const createLog = (level: string, destination?: DestinationStream): Log =>
  pino({ level, serializers: { err: withoutData }, timestamp: pino.stdTimeFunctions.isoTime }, destination);
