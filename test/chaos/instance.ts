import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, launch } from '../../scripts/services/index.ts';
import { connectClient } from '../support/client.ts';
import { startProxy } from '../support/proxy.ts';
import { INHERITED } from '../support/command.ts';

const COMMAND = join(import.meta.dirname, '../../src/cli/main.ts');
const VARIABLES = { mysql: 'DATABASE_URL', redis: 'REDIS_URL', rabbitmq: 'AMQP_URL' };

/** A real `wardbell serve` process, which reaches each of `servers` through a proxy of its own. */
export async function prepareInstance(name, { folder, servers, env }) {
  const port = await freePort();
  const hl7Port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const logFile = join(folder, `${name}.log`);
  const links = {};
  const variables = {
    ...INHERITED,
    ...env,
    PORT: String(port),
    HL7_PORT: String(hl7Port),
    CLOCK_FILE: join(folder, `${name}.clock`),
  };
  for (const [kind, server] of Object.entries(servers)) {
    // A proxy stands for one host, and not for a list.
    if (!server.url.includes(',')) links[kind] = await startProxy(server.url);
    variables[VARIABLES[kind]] = (links[kind] ?? server).url;
  }
  let running;
  let meantToRun = false;

  const instance = {
    name,
    url,
    hl7Port,
    links,
    admin: connectClient(url, env.WARDBELL_ADMIN_TOKEN),
    /** How often it ended without being told to. */
    crashes: 0,
    /** `{ from, to }` of each time that it was frozen. */
    freezes: [],
    log: () => readFileSync(logFile, 'utf8'),

    start() {
      meantToRun = true;
      running = launch({
        program: process.execPath,
        args: ['--import', join(import.meta.dirname, 'clock.ts'), COMMAND, 'serve'],
        cwd: folder,
        env: variables,
        logFile,
      });
      void running.exited.then(() => (instance.crashes += Number(meantToRun)));
    },
    ready: () =>
      running.waitUntil(async () => {
        const response = await fetch(`${url}/readyz`, { signal: AbortSignal.timeout(5000) });
        if (!response.ok) throw new Error(await response.text());
      }),
    async end(signal) {
      meantToRun = false;
      await running?.end(signal);
    },
    freeze() {
      running.signal('SIGSTOP');
      instance.freezes.push({ from: Date.now(), to: Infinity });
    },
    thaw() {
      instance.freezes.at(-1).to = Date.now();
      running.signal('SIGCONT');
    },
    /** Until it is set again, or the instance restarts. */
    setClock(offset) {
      writeFileSync(variables.CLOCK_FILE, String(offset));
      running.signal('SIGUSR2');
    },
    /** No file can be written past this size, which to SQLite is as a full disk. */
    limitFiles: (bytes) => execFileSync('prlimit', [`--pid=${running.pid}`, `--fsize=${bytes}:`]),
    async [Symbol.asyncDispose]() {
      await instance.end('SIGKILL');
      await Promise.all(Object.values(links).map((link) => link.close()));
    },
  };
  return instance;
}
