// `./run build`: compiles the server and the web pages into dist/.
import { chmodSync, existsSync, rmSync } from 'node:fs';
import { succeeds } from './command.ts';

rmSync('dist', { recursive: true, force: true });
const built = await Promise.all([
  succeeds('tsc'),
  !existsSync('web') || succeeds('vite', 'build', 'web', '--logLevel', 'warn'),
]);
if (built.includes(false)) process.exit(1);
chmodSync('dist/cli/main.js', 0o755);
