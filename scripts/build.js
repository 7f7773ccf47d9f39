// `./run build`: compiles the server and the web pages into dist/.
// It is plain JavaScript because an install from git runs it on whatever Node the user has.
import { execSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';

rmSync('dist', { recursive: true, force: true });
execSync('tsc && vite build web --logLevel warn', { stdio: 'inherit' });
chmodSync('dist/cli/bin.js', 0o755);
