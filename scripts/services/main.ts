// `./run services`: keeps MySQL, Redis and RabbitMQ up until Ctrl-C, and prints their URLs.
import { ensureServices } from './cluster.ts';

// Exiting is enough: the servers are tethered to this process, and their folders go with it.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit());

const { env } = await ensureServices();
for (const [name, value] of Object.entries(env)) console.log(`${name}=${value}`);
console.error('Ctrl-C stops the servers and deletes their data.');
