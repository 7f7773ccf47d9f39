const DEADLOCK = 'ER_LOCK_DEADLOCK';
const PASSING =
  /^(E(CONN\w+|TIMEDOUT|PIPE|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN)|PROTOCOL_\w+|ER_(LOCK_\w+|SERVER_SHUTDOWN|CON_COUNT_ERROR|CLIENT_INTERACTION_TIMEOUT|QUERY_INTERRUPTED|CONNECTION_KILLED))$/;

const codeOf = (error: unknown): string => String((error as { code?: unknown } | null)?.code);

export const isDeadlock = (error: unknown): boolean => codeOf(error) === DEADLOCK;

/** Whether trying again later can help: the database is away or busy, and the request is not at fault. */
export const isDatabaseOutage = (error: unknown): boolean =>
  PASSING.test(codeOf(error)) || (error as { fatal?: unknown } | null)?.fatal === true;
