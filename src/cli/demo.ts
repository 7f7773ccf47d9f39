import { Command } from 'commander';
import { runUntilSignalled } from './signals.ts';

export const demoCommand: Command = new Command('demo')
  .description('Runs Wardbell on simulated patients. It needs no server, and keeps nothing.')
  .addHelpText('after', '\nExample:\n  PORT=4100 wardbell demo')
  .action(() => runUntilSignalled(async () => (await import('./demo-session.ts')).startDemo()));
