import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { hashLicence, newLicence, parseMac } from '../../src/access/secrets.ts';

const fullWidth = (text) =>
  text.replaceAll(/[!-~]/g, (sign) => String.fromCharCode(sign.charCodeAt(0) + 0xfee0));

test('every usual spelling of a MAC address gives the same one', async () => {
  await fc.assert(
    fc.property(fc.uint8Array({ minLength: 6, maxLength: 6 }), (bytes) => {
      const hex = Buffer.from(bytes).toString('hex');
      const pairs = hex.match(/../g);
      const spellings = [
        hex,
        ` ${pairs.join(':')}\r\n`,
        pairs.join('-').toUpperCase(),
        pairs.join(' '),
        hex.match(/..../g).join('.'),
        hex.match(/..../g).join('-'),
        [...bytes].map((byte) => byte.toString(16)).join(':'),
        fullWidth(pairs.join(':')),
      ];
      expect(new Set(spellings.map(parseMac))).toEqual(new Set([pairs.join(':').toUpperCase()]));
    }),
    { seed: 1 },
  );
});

test.each([
  '',
  '00:1A:2B:3C:4D',
  '00:1A:2B:3C:4D:5E:6F',
  '00:1A:2B:3C:4D:5G',
  '00:1A:2B:3C:4D:',
  '192.168.0.1',
])('%j is no MAC address', (typed) => expect(parseMac(typed)).toBeNull());

test('a licence is the same however it is typed, and differs from any other', () => {
  const licence = newLicence();
  const typed = [
    licence.toLowerCase(),
    licence.replaceAll('-', ' '),
    licence.replaceAll('-', '–'),
    ` ${licence}\n`,
    fullWidth(licence),
  ];

  expect(new Set(typed.map(hashLicence))).toEqual(new Set([hashLicence(licence)]));
  expect(hashLicence(newLicence())).not.toBe(hashLicence(licence));
});
