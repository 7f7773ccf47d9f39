// `./run chaos`: breaks a running Wardbell on purpose, and audits what it lost. See docs/reliability.md.
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import { EMBEDDED_FAULTS, FAULTS, REPLICATED_FAULTS } from './faults.ts';
import { measureOutage, OUTAGE_SETTINGS } from './outage.ts';
import { measureRecovery } from './recovery.ts';
import { startSite } from './site.ts';
import { planFaults, storm } from './storm.ts';

const BREACHES_SHOWN = 5;
const FAULTS_OF = { cluster: FAULTS, replicated: REPLICATED_FAULTS, embedded: EMBEDDED_FAULTS };

function wholeNumber(text) {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

const command = new Command('./run chaos')
  .description('Injects faults into real Wardbell processes on private servers, and audits the outcome.')
  .addArgument(new Argument('[trial]').choices(['storm', 'recovery', 'outage']).default('storm'))
  .option('--seed <number>', 'the first seed', wholeNumber, 1)
  .option('--runs <count>', 'how many seeds to run, one after another', wholeNumber, 1)
  .option('--faults <count>', 'faults in each storm (default: each kind once)', wholeNumber)
  .addOption(
    new Option('--only <kinds...>', 'these kinds of fault alone').choices(
      [...new Set(Object.values(FAULTS_OF).flat())].map(({ name }) => name),
    ),
  )
  .addOption(new Option('--profile <name>').choices(Object.keys(FAULTS_OF)).default('cluster'))
  .addHelpText('after', '\nExample:\n  ./run chaos --seed 7 --only kill-mysql kill-instance --faults 10')
  .parse();
const [trial] = command.processedArgs;
const options = command.opts();

const kinds = FAULTS_OF[options.profile].filter(({ name }) => options.only?.includes(name) ?? true);
if (kinds.length === 0 || (trial === 'recovery' && options.profile !== 'cluster'))
  command.error(`The ${options.profile} profile has no such server to break.`);

const say = (text) => console.log(`${new Date().toISOString().slice(11, 23)} ${text}`);

const TRIALS = {
  storm: (site, seed) => storm(site, { seed, plan: planFaults(seed, kinds, options.faults), report: say }),
  recovery: measureRecovery,
  outage: measureOutage,
};

function keepEvidence(site, seed, outcome) {
  const folder = join('.wardbell', `chaos-${trial}-${options.profile}-${seed}`);
  mkdirSync(folder, { recursive: true });
  for (const { name } of site.instances)
    cpSync(join(site.folder, `${name}.log`), join(folder, `${name}.log`));
  writeFileSync(join(folder, 'ledger.json'), JSON.stringify(outcome ?? null));
  console.log(`The logs and the ledger are in ${folder}`);
}

// Exiting is enough: every server is tethered to this process.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1));

for (let seed = options.seed; seed < options.seed + options.runs; seed++) {
  say(`Seed ${seed}: starting the ${options.profile} profile`);
  const settings = trial === 'outage' ? OUTAGE_SETTINGS : undefined;
  await using site = await startSite({ seed, profile: options.profile, settings });
  const outcome = await TRIALS[trial](site, seed).catch((error) => console.error(error));

  const breaches = Object.entries(outcome?.breaches ?? {});
  console.table({
    ...outcome?.counts,
    ...Object.fromEntries(breaches.map(([name, list]) => [name, list.length])),
  });
  for (const [name, list] of breaches)
    list.slice(0, BREACHES_SHOWN).forEach((each) => console.log(`${name}: ${each}`));
  const passed = outcome && breaches.every(([, list]) => list.length === 0);
  say(`Seed ${seed} ${passed ? 'passed' : 'FAILED'}`);
  if (!passed) {
    keepEvidence(site, seed, outcome);
    process.exitCode = 1;
  }
}
