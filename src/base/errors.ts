export type RefusalCode =
  | 'UNAUTHENTICATED'
  | 'FORBIDDEN'
  | 'NOT_FOUND'
  | 'BAD_USER_INPUT'
  | 'CONFLICT'
  | 'CURSOR_INVALID'
  | 'RATE_LIMITED'
  | 'UNAVAILABLE';

/** An expected "no" to an API caller. Its message is shown; that of any other error is masked. */
export class Refusal extends Error {
  readonly code: RefusalCode;

  constructor(code: RefusalCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** A mistake in a file, argument or variable. The command prints its message, without a stack, and stops. */
export class UsageError extends Error {}
