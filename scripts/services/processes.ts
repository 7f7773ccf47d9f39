import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Launch extends Pick<SpawnOptions, 'env' | 'cwd' | 'uid' | 'gid'> {
  program: string;
  args: string[];
  /** Standard output and error are appended here. */
  logFile: string;
}

export interface RunningProcess {
  pid: number;
  /** The exit code, or null after a signal. */
  exited: Promise<number | null>;
  isRunning(): boolean;
  signal(signal: NodeJS.Signals): void;
  /** Sends the signal and waits for the exit. */
  end(signal: NodeJS.Signals): Promise<void>;
  /** Repeats the probe until it stops throwing. Fails with the log's end if the process exits first. */
  waitUntil(probe: () => Promise<unknown>): Promise<void>;
}

const START_TIMEOUT_MS = 180_000;

// The pipe from us closes however we end, `kill -9` included; the watcher then kills the child's group.
const TETHER = 'exec 3<&0; (read -r _ <&3; kill -9 0) & exec "$@" 3<&- </dev/null';

// On an orderly exit they go at once, before their folders are deleted.
const children = new Set<ChildProcess>();
process.prependListener('exit', () => children.forEach((child) => child.kill('SIGKILL')));

/** Starts a program that cannot outlive this process. */
export function launch({ program, args, logFile, ...options }: Launch): RunningProcess {
  const log = openSync(logFile, 'a');
  const child = spawn('/bin/sh', ['-c', TETHER, 'sh', program, ...args], {
    ...options,
    detached: true,
    stdio: ['pipe', log, log],
  });
  closeSync(log);
  children.add(child.on('exit', () => children.delete(child)));
  const exited = once(child, 'exit').then(([code]) => code as number | null);
  const isRunning = (): boolean => child.exitCode === null && child.signalCode === null;

  return {
    pid: child.pid!,
    exited,
    isRunning,
    signal: (signal) => void child.kill(signal),
    async end(signal) {
      child.kill(signal);
      await exited;
    },
    async waitUntil(probe) {
      const deadline = Date.now() + START_TIMEOUT_MS;
      for (;;) {
        try {
          await probe();
          return;
        } catch (cause) {
          if (!isRunning() || Date.now() > deadline) {
            child.kill('SIGKILL');
            throw new Error(`${program} did not start:\n${readFileSync(logFile, 'utf8').slice(-3000)}`, {
              cause,
            });
          }
          await sleep(100);
        }
      }
    },
  };
}

/**
 * A free loopback port below the range that outgoing connections draw from, so that it is still free
 * when a killed server comes back.
 */
export async function freePort(): Promise<number> {
  for (;;) {
    const port = randomInt(10_000, 32_000);
    const listener = createServer().listen(port, '127.0.0.1');
    try {
      await once(listener, 'listening');
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') continue;
      throw error;
    }
    await once(listener.close(), 'close');
    return port;
  }
}
