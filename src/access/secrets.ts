// Licences, MAC addresses and API keys: how they are made, spelt and stored.
import { createHmac, hash, randomInt } from 'node:crypto';

/** Without 0, 1, I, L and O, which people mix up when they copy a licence from paper. */
const LICENCE_ALPHABET = '23456789ABCDEFGHJKMNPQRSTUVWXYZ';

export const API_KEY_PREFIX = 'wbk_';

/** For secrets that Wardbell made. They are too long to guess, so a slow hash would add nothing. */
export const hashSecret = (secret: string): string => hash('sha256', secret, 'base64url');

/** Five groups of five: 123 bits. */
export function newLicence(): string {
  const character = (): string => LICENCE_ALPHABET.charAt(randomInt(LICENCE_ALPHABET.length));
  return Array.from({ length: 5 }, () => Array.from({ length: 5 }, character).join('')).join('-');
}

/** Case, spaces, dashes and full-width characters from a Chinese keyboard make no difference. */
export const plainSpelling = (typed: string): string =>
  typed
    .normalize('NFKC')
    .toUpperCase()
    .replaceAll(/[\s\p{Pd}\p{Cf}]/gu, '');

export const hashLicence = (licence: string): string => hashSecret(plainSpelling(licence));

/** A hospital's licences may be short. Keyed, their hashes cannot be tried out on a copy of the database. */
export const hashHospitalLicence = (licence: string, tokenSecret: string): string =>
  createHmac('sha256', tokenSecret)
    .update(`licence ${plainSpelling(licence)}`)
    .digest('base64url');

/** As `00:1A:2B:3C:4D:5E`, or null if it is no MAC address. */
export function parseMac(typed: string): string | null {
  const groups = typed
    .normalize('NFKC')
    .trim()
    .toUpperCase()
    .split(/[\s:.\p{Pd}]+/u);
  // macOS and Solaris drop leading zeros, as in 0:1a:2b:3:4d:5e.
  const digits = groups
    .map((group) => (groups.length === 6 && group ? group.padStart(2, '0') : group))
    .join('');
  return /^[0-9A-F]{12}$/.test(digits) ? digits.replaceAll(/(..)(?!$)/g, '$1:') : null;
}
