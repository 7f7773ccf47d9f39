import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launch, type Launch, type RunningProcess } from './processes.ts';

/** A private server. It keeps its port and data from one start to the next, until it is disposed of. */
export interface Server extends AsyncDisposable {
  url: string;
  port: number;
  folder: string;
  /** Resolves once the server answers. */
  start(): Promise<void>;
  /** An orderly shutdown. */
  stop(): Promise<void>;
  /** `kill -9`. */
  kill(): Promise<void>;
  restart(): Promise<void>;
  signal(signal: NodeJS.Signals): void;
  /** Kills the server and deletes its data. */
  dispose(): Promise<void>;
}

export interface ServerRecipe extends Omit<Launch, 'logFile'>, Pick<Server, 'url' | 'port' | 'folder'> {
  /** Throws until the server is ready. */
  probe: () => Promise<unknown>;
  stopSignal?: NodeJS.Signals;
}

const folders = new Set<string>();
process.on('exit', () => folders.forEach(removeFolder));

/** A temporary folder that goes when this process exits. */
export function temporaryFolder(purpose: string): string {
  const folder = mkdtempSync(join(tmpdir(), `wardbell-${purpose}-`));
  folders.add(folder);
  return folder;
}

export function removeFolder(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  folders.delete(folder);
}

export async function startServer(recipe: ServerRecipe): Promise<Server> {
  const { url, port, folder, probe, stopSignal = 'SIGTERM', ...command } = recipe;
  let running: RunningProcess | undefined;

  const server: Server = {
    url,
    port,
    folder,
    async start() {
      if (!running?.isRunning()) running = launch({ cwd: folder, ...command, logFile: join(folder, 'log') });
      await running.waitUntil(probe);
    },
    stop: async () => running?.end(stopSignal),
    kill: async () => running?.end('SIGKILL'),
    async restart() {
      await server.stop();
      await server.start();
    },
    signal: (signal) => running?.signal(signal),
    async dispose() {
      await server.kill();
      removeFolder(folder);
    },
    [Symbol.asyncDispose]: () => server.dispose(),
  };
  await server.start();
  return server;
}
