import { hash } from 'node:crypto';

/** 27 characters that stand for a JSON value. Equal values, with their keys in one order, give equal ones. */
export const fingerprint = (value: unknown): string =>
  hash('sha256', JSON.stringify(value), 'base64url').slice(0, 27);
