import { Command, InvalidArgumentError } from 'commander';
import type { Role } from '../app.ts';
import { UsageError } from '../base/errors.ts';
import { runUntilSignalled, type Service } from './signals.ts';

const ROLES: Role[] = ['api', 'jobs', 'workers'];

function rolesOf(text: string): Role[] {
  const named = text.split(',').map((name) => name.trim().toLowerCase());
  if (named.every((name): name is Role => ROLES.includes(name as Role))) return named;
  throw new InvalidArgumentError(`It must be one or more of ${ROLES.join(', ')}, with commas between.`);
}

const HEAP = ['--min-semi-space-size=16', '--max-semi-space-size=16', '--heap-growing-percent=50'];

/**
 * Left alone, V8 grows its nursery to half of all that a server needs, and shrinks it between bursts. On a large
 * machine it also lets garbage reach three times what is live.
 */
function restartWithSmallerHeap(): void {
  const { execPath, execArgv, argv, env, platform, channel } = process;
  const isChosen = [...execArgv, env.NODE_OPTIONS].some((options) => options?.includes('semi-space-size'));
  // The process keeps its id and its standard streams, but would lose a channel to its parent.
  if (isChosen || channel || platform === 'win32') return;
  process.execve?.(execPath, [execPath, ...HEAP, ...execArgv, ...argv.slice(1)], env);
}

async function start({ roles }: { roles: Role[] }): Promise<Service> {
  restartWithSmallerHeap();
  const config = (await import('../config/load.ts')).loadConfig();
  if (!config.env.cluster && ROLES.some((role) => !roles.includes(role))) {
    throw new UsageError(
      'The embedded profile is one process with every role. To split them, set DATABASE_URL, REDIS_URL and AMQP_URL.',
    );
  }
  const lock = config.env.cluster
    ? null
    : (await import('../db/folder-lock.ts')).lockDataFolder(config.env.dataDir);
  const app = await (await import('../app.ts')).startApp(config, { roles });
  app.deps.log.info(
    { url: app.url, roles, profile: config.env.cluster ? 'cluster' : 'embedded' },
    'Wardbell is ready',
  );
  return { failure: app.superseded, stop: () => app.stop().finally(() => lock?.[Symbol.dispose]()) };
}

export const serveCommand: Command = new Command('serve')
  .description('Runs Wardbell. It first migrates an empty or older database.')
  .option('--roles <list>', 'what this process does', rolesOf, ROLES)
  .addHelpText(
    'after',
    '\nExample:\n  WARDBELL_CONFIG=/etc/wardbell/wardbell.yaml wardbell serve --roles api',
  )
  .action((options: { roles: Role[] }) => runUntilSignalled(() => start(options)));
