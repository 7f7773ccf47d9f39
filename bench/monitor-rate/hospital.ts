// Wardbell with default settings between the monitors, a slow stand-in for the AI, and a terminal of the whole line.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { createStorage } from '../../test/support/storage.ts';
import { connectClient } from '../../test/support/client.ts';
import { startWardbell, tokenFor } from '../support/server.ts';
import { openMonitors } from './monitors.ts';

export const CRISIS = { spo2: 76 };
const RINGS =
  'subscription ($afterSeq: Int) { feed(afterSeq: $afterSeq) { cursor notices { seq alertId rings event kind level patient { key } } } }';

export async function openHospital({
  profile = 'cluster',
  table = 'wide',
  patients = 200,
  callSeconds = () => 5 + 25 * Math.random(),
  challenger,
}) {
  await using stack = new AsyncDisposableStack();
  const storage = stack.use(await createStorage(profile));
  const monitors = stack.use(await openMonitors(table, patients));

  /** Each answer's patient, newest heart rate, and time. */
  const answers = [];
  async function answer(request, response) {
    const { patientKey, latest } = await json(request).catch(() => ({}));
    await sleep(callSeconds() * 1000);
    answers.push({ patientKey, hr: latest?.hr?.value, at: Date.now() });
    response.end(
      JSON.stringify({
        level: 'NONE',
        summary: 'The vital signs are within their usual range for this patient',
      }),
    );
  }
  const ai = createServer((request, response) => void answer(request, response));
  await once(ai.listen(0, '127.0.0.1'), 'listening');
  stack.defer(() => ai.close().closeAllConnections());
  const line = {
    source: monitors.config,
    analyzer: { type: 'http', url: `http://127.0.0.1:${ai.address().port}` },
    challenger,
  };

  const owned = stack.move();
  return {
    storage,
    monitors,
    answers,
    start: async (options?) => owned.use(await startWardbell(storage, { lines: { ICU: line } }, options)),
    /** Hears the whole line. `rings` are its clinical ones, each with the time at which it came. */
    async listen(server, onRing = async (_notice, _client) => {}) {
      const client = owned.use(connectClient(server.url, await tokenFor(server, {})));
      const stream = client.subscribe(RINGS, { afterSeq: 0 });
      const rings = [];
      void (async () => {
        for (;;) {
          for (const notice of (await stream.next()).feed.notices) {
            if (!notice.rings || notice.kind !== 'CLINICAL' || notice.event === 'ESCALATED') continue;
            rings.push({ ...notice, index: Number(notice.patient.key.slice(1)), at: Date.now() });
            void onRing(notice, client);
          }
        }
      })().catch(() => {});
      return rings;
    },
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
}

/** Gives these patients a crisis, one after another, and returns the time from each deciding row to its ring. */
export async function timeCrises({ monitors }, rings, indexes, overMs) {
  for (const index of indexes) {
    monitors.change(index, CRISIS);
    await sleep(overMs / indexes.length);
  }
  const ringOf = (index) => rings.find((ring) => ring.index === index && ring.level === 'CRITICAL');
  for (let waited = 0; !indexes.every(ringOf); waited++) {
    if (waited > 120)
      throw new Error(`${indexes.filter((index) => !ringOf(index)).length} crises never rang`);
    await sleep(1000);
  }
  return indexes.map((index) => ringOf(index).at - monitors.changes.get(index).decidedAt);
}

export const range = (from, count) => Array.from({ length: count }, (_, index) => from + index);
