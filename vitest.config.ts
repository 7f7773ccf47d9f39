import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { join } from 'node:path';

const unitTests = 'test/unit/**/*.test.ts';
const scenarios = 'test/scenarios/**/*.test.ts';
/** `./run long` runs these. The scenarios among them run here too, on the embedded profile. */
export const LONG_TESTS = [
  'test/web/{board-*,console-*,senders}.test.ts',
  'test/integration/{engines,example-*,deploy,catching-up,surroundings}.test.ts',
  'test/install/package.test.ts',
  'test/scenarios/{scope,history,feed-flood,escalation,devices,sources}.test.ts',
];
const globalSetup = 'scripts/test-setup.ts';

const project = (test: TestProjectInlineConfiguration['test']): TestProjectInlineConfiguration => ({
  extends: true,
  test,
});

export default defineConfig({
  // As Node resolves them in production, so that the tests and the product share one copy of graphql.
  ssr: { resolve: { conditions: ['node', 'module-sync'] } },
  test: {
    // Tests wait on conditions, so these only bound a failure. They allow for a busy machine.
    testTimeout: 120_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: Number(process.env.TEST_PATIENCE_MS ?? 30_000), interval: 50 } },
    // Most of a test's time is spent waiting for a server, so workers may outnumber cores.
    maxWorkers: 4,
    // Each worker loads the product once, and as Node itself does.
    isolate: false,
    server: { deps: { external: [/\/src\//] } },
    env: { NODE_COMPILE_CACHE: join(import.meta.dirname, '.tools/compile-cache') },
    execArgv: ['--disable-warning=ExperimentalWarning'],
    projects: [
      project({ name: 'unit', include: [unitTests] }),
      project({ name: 'embedded', include: [scenarios], env: { WARDBELL_TEST_PROFILE: 'embedded' } }),
      project({
        name: 'cluster',
        include: [scenarios],
        exclude: LONG_TESTS,
        env: { WARDBELL_TEST_PROFILE: 'cluster' },
        globalSetup,
      }),
      project({
        name: 'system',
        include: ['test/**/*.test.ts'],
        exclude: [unitTests, scenarios, 'test/interop/**', ...LONG_TESTS],
        globalSetup: [globalSetup, 'test/web/build-pages.ts'],
      }),
    ],
  },
});
