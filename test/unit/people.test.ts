import { expect, test } from 'vitest';
import { personOf } from '../../src/access/people.ts';
import { authSchema } from '../../src/config/auth.ts';

const provider = { issuer: 'https://sso.hospital.example', audience: 'wardbell' };
const { oidc } = authSchema.parse({
  oidc: {
    ...provider,
    claims: { groups: 'realm_access.roles', recipientId: 'staff_no' },
    grants: [
      { group: 'theatre-it', role: 'operator', lines: ['ANES'] },
      { group: 'ward-1', role: 'clinician', lines: ['ICU'], wards: ['W1'] },
      { group: 'ward-2', role: 'clinician', lines: ['ICU'], wards: ['W2'] },
      { group: 'nurses', role: 'clinician', wards: { claim: 'https://hospital.example/wards' } },
      { group: 'quality', role: 'viewer' },
    ],
  },
});
const person = (roles, claims = {}) => personOf(oidc, { sub: 'u1', realm_access: { roles }, ...claims });

test('groups of the same role and lines add their wards up', () => {
  expect(person(['ward-2', 'ward-1'])).toMatchObject({
    role: 'clinician',
    lines: ['ICU'],
    wards: ['W1', 'W2'],
  });
});

test("one grant's role never reaches another's lines or wards", () => {
  expect(person(['ward-1', 'quality'])).toMatchObject({ role: 'clinician', lines: ['ICU'], wards: ['W1'] });
  expect(person(['ward-1', 'theatre-it'])).toMatchObject({ role: 'operator', lines: ['ANES'], wards: null });
});

test.each([[['W1', 7]], ['W1, 7']])('wards can come from a claim such as %j', (wards) => {
  expect(person(['nurses'], { 'https://hospital.example/wards': wards }).wards).toEqual(['W1', '7']);
});

test('a missing claim gives no wards, never all', () => {
  expect(() => person(['nurses'])).toThrow(expect.objectContaining({ code: 'FORBIDDEN' }));
  expect(person(['nurses', 'quality']).role).toBe('viewer');
});

test('a person in no listed group is refused', () => {
  expect(() => person(['admin'])).toThrow(expect.objectContaining({ code: 'FORBIDDEN' }));
});

test('a person is named, and known to the source, by the configured claims', () => {
  expect(person(['quality'], { name: 'Duty nurse', staff_no: 4711 })).toMatchObject({
    id: 'person:u1',
    name: 'Duty nurse',
    recipientId: '4711',
  });
});

test('keys are not fetched over plain HTTP from another machine', () => {
  const grants = [{ group: 'quality', role: 'viewer' }];
  expect(
    authSchema.safeParse({ oidc: { ...provider, grants, issuer: 'http://sso.hospital.example' } }).success,
  ).toBe(false);
});
