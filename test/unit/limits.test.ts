import * as fc from 'fast-check';
import { getIntrospectionQuery, GraphQLError } from 'graphql';
import { expect, test } from 'vitest';
import { Refusal } from '../../src/base/errors.ts';
import { checkVariables, LIMITS, parseWithinLimits } from '../../src/server/limits.ts';
import { FEED, NOTICE_FIELDS } from '../support/client.ts';

const times = (count, text) => Array.from({ length: count }, (_, index) => text(index)).join(' ');
const nested = (depth) => `${'{ a '.repeat(depth)}${'}'.repeat(depth)}`;

test.each([
  ['the feed', FEED],
  ['introspection', getIntrospectionQuery({ specifiedByUrl: true, inputValueDeprecation: true })],
  [
    'four full pages of notices',
    `{ ${times(4, (i) => `p${i}: notices(first: 200) { nodes { ${NOTICE_FIELDS} } }`)} }`,
  ],
  ['the greatest depth', nested(LIMITS.depth)],
])('%s is within the limits', (_name, query) => expect(parseWithinLimits(query).kind).toBe('Document'));

test.each([
  ['an alias of more than', `{ me { ${'a'.repeat(LIMITS.aliasLength + 1)}: id } }`],
  ['nested', nested(LIMITS.depth + 1)],
  ['nested', `{ ...f0 } ${times(25, (i) => `fragment f${i} on T { a { ...f${i + 1} } }`)}`],
  ['aliases', `{ me { ${times(LIMITS.aliases + 1, (i) => `a${i}: id`)} } }`],
  ['aliases', `{ a { ...f } b { ...f } } fragment f on T { ${times(16, (i) => `a${i}: id`)} }`],
  ['repeats', `{ me { ${times(LIMITS.repeats + 1, () => '... { id }')} } }`],
  ['repeats', `{ me } fragment unused on T { ${times(LIMITS.repeats + 1, () => 'id')} }`],
  ['selects', `{ ...f0 } ${times(40, (i) => `fragment f${i} on T { ...f${i + 1} ...f${i + 1} }`)}`],
  [
    'costs',
    `query ($n: Int) { ${times(7, (i) => `p${i}: notices(first: $n) { nodes { ${NOTICE_FIELDS} } }`)} }`,
  ],
  ['costs', `{ ${times(3, (i) => `t${i}: vitalTrends(patientKeys: []) { patientKey }`)} }`],
  ['words', `{ a(list: [${times(LIMITS.tokens, () => '1')}]) }`],
])('a request past a limit is refused with the word "%s"', (word, query) => {
  expect(() => parseWithinLimits(query)).toThrow(
    expect.objectContaining({ code: 'BAD_USER_INPUT', message: expect.stringContaining(word) }),
  );
});

test('variables may not be nested without end', () => {
  const lists = (depth) => JSON.parse(`{"alarm": ${'['.repeat(depth)}${']'.repeat(depth)}}`);
  expect(() => checkVariables(lists(LIMITS.variableDepth))).not.toThrow();
  expect(() => checkVariables(lists(50_000))).toThrow(/nested/);
});

test('any mix of fields and fragments, cycles included, is parsed or refused', async () => {
  const { selections } = fc.letrec((tie) => ({
    selections: fc
      .array(
        fc.oneof({ maxDepth: 4 }, fc.constantFrom('id', 'x: id', '...a', '...b', '...none'), tie('field')),
        { minLength: 1, maxLength: 4 },
      )
      .map((parts) => `{ ${parts.join(' ')} }`),
    field: fc
      .tuple(fc.constantFrom('nodes', 'page(first: -1)', '...'), tie('selections'))
      .map((parts) => parts.join(' ')),
  }));
  await fc.assert(
    fc.property(selections, selections, selections, (query, a, b) => {
      try {
        return (
          parseWithinLimits(`${query} fragment a on T ${a} fragment b on T ${b}`).definitions.length === 3
        );
      } catch (error) {
        return error instanceof Refusal || error instanceof GraphQLError;
      }
    }),
    { seed: 1 },
  );
});
