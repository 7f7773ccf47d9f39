import { UsageError } from '../base/errors.ts';
import { NEEDS_TLS } from './mysql-options.ts';

const DEADLOCK = 'ER_LOCK_DEADLOCK';
const PASSING =
  /^(E(CONN\w+|TIMEDOUT|PIPE|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN)|PROTOCOL_\w+|ER_(LOCK_\w+|SERVER_SHUTDOWN|CON_COUNT_ERROR|CLIENT_INTERACTION_TIMEOUT|QUERY_INTERRUPTED|CONNECTION_KILLED))$/;

const codeOf = (error: unknown): string => String((error as { code?: unknown } | null)?.code);

export const isDeadlock = (error: unknown): boolean => codeOf(error) === DEADLOCK;

/** Whether trying again later can help: the database is away or busy, and the request is not at fault. */
export const isDatabaseOutage = (error: unknown): boolean =>
  PASSING.test(codeOf(error)) || (error as { fatal?: unknown } | null)?.fatal === true;

const REFUSALS: Record<string, string> = {
  ER_ACCESS_DENIED_ERROR: 'the server refused the user or password',
  ER_DBACCESS_DENIED_ERROR: 'the user may not use that database',
  ER_TABLEACCESS_DENIED_ERROR: 'the user may not create tables. Run `wardbell migrate` as one who may',
  ER_BAD_DB_ERROR: 'there is no such database. Create it, empty',
  PUBLIC_KEY_RETRIEVAL_NOT_ALLOWED: NEEDS_TLS,
  ER_NO_DB_ERROR: 'it names no database',
};

/** Puts a mistake in DATABASE_URL into words. Any other error is returned as it is. */
export function explainRefusal(error: unknown): unknown {
  const cause = REFUSALS[codeOf(error)];
  return cause ? new UsageError(`DATABASE_URL: ${cause}.`) : error;
}
