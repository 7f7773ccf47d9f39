import { z } from 'zod';
import { fileSchema } from './file.ts';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

export const configJsonSchema = (): JsonSchema => ({
  ...z.toJSONSchema(fileSchema, { io: 'input', target: 'draft-7', unrepresentable: 'any' }),
  title: 'Wardbell configuration',
});

/** The keys that the mapping at `path` may have. */
export const keysAt = (path: PropertyKey[]): string[] =>
  schemasAt(path).flatMap((schema) => Object.keys(schema.properties ?? {}));

/** The words that the value at `path` may be, if it is one of a list. */
export const choicesAt = (path: PropertyKey[]): string[] =>
  schemasAt(path)
    .flatMap((schema): unknown[] => schema.enum ?? [schema.const])
    .filter((choice) => typeof choice === 'string');

function schemasAt(path: PropertyKey[]): JsonSchema[] {
  const variants = (schema: unknown): JsonSchema[] => {
    if (typeof schema !== 'object' || schema === null) return [];
    const { anyOf = [], oneOf = [], allOf = [] } = schema as JsonSchema;
    return [schema as JsonSchema, ...[...anyOf, ...oneOf, ...allOf].flatMap(variants)];
  };
  let schemas = variants(configJsonSchema());
  for (const step of path) {
    schemas = schemas.flatMap((schema) =>
      variants(schema.properties?.[String(step)] ?? schema.items ?? schema.additionalProperties),
    );
  }
  return schemas;
}
