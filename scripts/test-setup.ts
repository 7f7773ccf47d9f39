import { ensureServices } from './services/index.ts';

/** Tests create and drop thousands of tables here. Those that kill MySQL start their own, with its usual durability. */
const HASTY = [
  '--innodb-flush-log-at-trx-commit=0',
  '--innodb-file-per-table=0',
  '--innodb-doublewrite=0',
  '--skip-log-bin',
  '--performance-schema=0',
  '--innodb-stats-persistent=0',
];

/** Vitest runs this for each project that needs servers; the second finds them named in the environment. */
export default async function setup(): Promise<() => Promise<void>> {
  const services = await ensureServices({ args: HASTY });
  Object.assign(process.env, services.env);
  return () => services.dispose();
}
