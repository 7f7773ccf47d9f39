import { Command } from 'commander';
import { UsageError } from '../base/errors.ts';
import { migrateCommand } from './migrate.ts';
import { serveCommand } from './serve.ts';

const program = new Command('wardbell')
  .description('Brings alerts on ICU and operating-room vitals to the right ward.')
  .addCommand(migrateCommand)
  .addCommand(serveCommand);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  console.error(error.message);
  process.exit(1);
}
