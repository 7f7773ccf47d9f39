import { ensureServices } from './services/index.ts';

/** Vitest runs this for each project that needs servers; the second finds them named in the environment. */
export default async function setup(): Promise<() => Promise<void>> {
  const services = await ensureServices();
  Object.assign(process.env, services.env);
  return () => services.dispose();
}
