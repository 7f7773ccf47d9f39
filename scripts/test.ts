// `./run test`: every check, then every test. With arguments, only Vitest runs, and gets them.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { JsonTestResults } from 'vitest/node';
import { succeeds } from './command.ts';
import { temporaryFolder } from './services/server.ts';
import { ensureProgram } from './services/programs.ts';

const CHECKS: Record<string, [program: string, ...args: string[]]> = {
  formatting: ['prettier', '--check', '--log-level=warn', '.'],
  lint: ['oxlint', '--deny-warnings'],
  'types of the server': ['tsc', '--noEmit'],
  'types of the scripts': ['tsc', '--project', 'scripts'],
  'types of the web pages': ['tsc', '--project', 'web'],
  'generated types': ['graphql-codegen', '--check', '--silent'],
  'schema.graphql': ['node', 'scripts/schema.ts', '--check'],
};

/** The large downloads. A test that needs one installs it anyway, and reports any failure. */
const FETCHED_AHEAD = [
  'mysqld',
  'rabbitmq-server',
  'chromium',
  'postgres',
  'mariadbd',
  'prometheus',
] as const;

const vitestArgs = process.argv.slice(2);
const fetching = Promise.allSettled(vitestArgs.length === 0 ? FETCHED_AHEAD.map(ensureProgram) : []);
const failedChecks: string[] = [];
for (const [name, command] of vitestArgs.length === 0 ? Object.entries(CHECKS) : []) {
  console.log(`Checking ${name}`);
  if (!(await succeeds(...command))) failedChecks.push(name);
}

await fetching;
const reportFile = join(temporaryFolder('test'), 'report.json');
const reporters = ['--reporter=default', '--reporter=json', `--outputFile.json=${reportFile}`];
const testsPassed = await succeeds('vitest', 'run', ...reporters, ...vitestArgs);
const report: Partial<JsonTestResults> = existsSync(reportFile)
  ? JSON.parse(readFileSync(reportFile, 'utf8'))
  : {};

// Vitest can also fail with no failed test: a file that does not load, or an unhandled error.
const failed = failedChecks.length + (report.numFailedTests || Number(!testsPassed));
const skipped = report.numPendingTests ? `, ${report.numPendingTests} skipped` : '';
if (failedChecks.length > 0) console.log(`Failed checks: ${failedChecks.join(', ')}`);
console.log(`${report.numPassedTests ?? 0} passed, ${failed} failed${skipped}`);
process.exitCode = failed === 0 ? 0 : 1;
