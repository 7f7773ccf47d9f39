// `./run schema [--check]`: writes schema.graphql from the Pothos types, or checks that it is current.
import { readFileSync, writeFileSync } from 'node:fs';
import { lexicographicSortSchema, printSchema } from 'graphql';
import { schema } from '../src/schema/index.ts';

const FILE = 'schema.graphql';
const text = `# Generated from src/schema by \`./run schema\`.\n\n${printSchema(lexicographicSortSchema(schema))}\n`;

if (!process.argv.includes('--check')) {
  writeFileSync(FILE, text);
} else if (readFileSync(FILE, 'utf8') !== text) {
  console.error(`${FILE} is out of date: run ./run schema`);
  process.exitCode = 1;
}
