// Loaded into every measured process, so that memory can be read without its garbage.
process.on('SIGUSR2', () => globalThis.gc({ type: 'major', execution: 'sync', flavor: 'last-resort' }));
