import { globSync } from 'node:fs';
import { realpath, rename, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import which from 'which';
import { catalogue, type Origins, type ProgramName } from './catalogue.ts';
import { installFromConda, unpackFromDebian } from './install.ts';

interface Installed {
  prefix: string;
  file: string;
}

/** The path of a program: from PATH, or else installed into `.tools/`. Needs no root. */
export async function ensureProgram(name: ProgramName): Promise<string> {
  const onPath = await which(name, { nothrow: true });
  return onPath ? bypassRabbitmqWrapper(onPath) : writeLauncher(name, await install(name));
}

/** The path of a library, or of anything else that PATH must not supply, installed into `.tools/`. */
export async function ensureLibrary(name: ProgramName): Promise<string> {
  return (await install(name)).file;
}

async function install(name: ProgramName): Promise<Installed> {
  const { conda, debian }: Origins = catalogue[name];
  try {
    if (conda && (await which('micromamba', { nothrow: true }))) {
      const prefix = await installFromConda(conda.packages);
      return { prefix, file: join(prefix, conda.path ?? `bin/${name}`) };
    }
  } catch (error) {
    if (!debian) throw error;
    process.stderr.write(`conda-forge could not supply ${name}, so trying Debian. ${String(error)}\n`);
  }
  if (!debian || !(await which('apt-get', { nothrow: true }))) {
    throw new Error(`${name} is not on PATH, and this machine has no way to install it.`);
  }

  const prefix = await unpackFromDebian(debian.packages);
  // The file may belong to a dependency that the machine already has, and that was not unpacked.
  const [file] = [prefix, '/'].flatMap((root) =>
    globSync(debian.path, { cwd: root }).map((found) => join(root, found)),
  );
  if (!file) throw new Error(`Debian's ${debian.packages.join(', ')} has no ${debian.path}`);
  return { prefix, file };
}

/** A script that points the program at the libraries, fonts and helpers installed beside it. */
async function writeLauncher(name: string, { prefix, file }: Installed): Promise<string> {
  const find = (...patterns: string[]): string[] =>
    globSync(patterns, { cwd: prefix }).map((folder) => join(prefix, folder));
  const searchPaths = {
    PATH: find('bin', 'usr/bin', 'usr/sbin'),
    LD_LIBRARY_PATH: find(
      '{usr/,}lib/*-linux-gnu',
      'usr/lib/*-linux-gnu/pulseaudio',
      'usr/lib/pulse-*/modules',
    ),
    XDG_DATA_DIRS: find('usr/share/fonts').map(dirname),
  };
  const exports = Object.entries(searchPaths)
    .filter(([, folders]) => folders.length > 0)
    .map(
      ([variable, folders]) => `export ${variable}=${quote(folders.join(':'))}\${${variable}:+:$${variable}}`,
    );

  const launcher = join(prefix, `run-${name}`);
  const draft = `${launcher}.${crypto.randomUUID()}`;
  await writeFile(draft, ['#!/bin/sh', ...exports, `exec ${quote(file)} "$@"`, ''].join('\n'), {
    mode: 0o755,
  });
  await rename(draft, launcher);
  return launcher;
}

const quote = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** Packaged RabbitMQ commands are wrappers that would swap our node's home, and its cookie, for theirs. */
async function bypassRabbitmqWrapper(program: string): Promise<string> {
  const name = basename(program);
  if (!name.startsWith('rabbitmq')) return program;
  if (program.startsWith('/usr/sbin/')) return `/usr/lib/rabbitmq/bin/${name}`;
  return join(await realpath(program), '..', name);
}
