// A mock of the AI and of the language model, and the ledger of every call that they got.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';

export const TIMEOUT_SECONDS = 3;

const LEVELS = ['NONE', 'NONE', 'NONE', 'LOW', 'MEDIUM', 'MEDIUM', 'HIGH'];
const MEGABYTE = Buffer.alloc(1 << 20, ' ');

function completion(summary) {
  const diagnosis = {
    summary,
    severity: 'MEDIUM',
    confidence: 0.5,
    probableCauses: [{ name: 'A kinked line', reason: 'The pressure is high' }],
    actions: ['Check the line'],
    evidence: ['pressure'],
    uncertainty: 'This is a mock',
  };
  const message = { role: 'assistant', content: JSON.stringify(diagnosis) };
  return { id: summary, model: 'mock', choices: [{ index: 0, message, finish_reason: 'stop' }] };
}

const status = (code, headers) => (response) => response.writeHead(code, headers).end('{}');

/** Each way to answer a call. `answer()` gives the right body, and notes in the ledger that it was given. */
const MANNERS = {
  healthy: (response, answer) => response.end(answer()),
  hanging() {},
  async late(response, answer) {
    await sleep(TIMEOUT_SECONDS * 1000 + 200);
    response.end(answer());
  },
  429: status(429, { 'retry-after': '1' }),
  500: status(500),
  401: status(401),
  halfBody: (response) => response.end('{"level": "HIGH", "summ'),
  hugeBody: (response) => pipeline(Readable.from(Array(100).fill(MEGABYTE)), response).catch(() => {}),
  down: (response) => response.destroy(),
};

/** Calls come to `/INSTANCE/LANE`. Each answer's summary is its call's id, so a record names its call. */
export async function startAnalyzer(chance) {
  const calls = [];
  const analyzer = { calls, manner: 'healthy', thinkingMs: [50, 400], levels: LEVELS };

  async function serve(request, response) {
    const [, instance, lane] = request.url.split('/');
    const body = await json(request).catch(() => null);
    if (!body) return;
    const call = {
      id: `call-${calls.length}`,
      instance,
      lane,
      pipelineId: request.headers['idempotency-key'],
      patientKey: body.patientKey,
      markers: body.readings?.map(({ values }) => values.marker) ?? [],
      startedAt: Date.now(),
      endedAt: null,
      answered: false,
    };
    calls.push(call);
    const end = () => (call.endedAt ??= Date.now());
    response.on('close', end).setHeader('content-type', 'application/json');

    await sleep(chance.between(...analyzer.thinkingMs));
    await MANNERS[analyzer.manner](response, () => {
      call.answered = true;
      call.level = chance.pick(analyzer.levels);
      const findings = [{ code: `FINDING_${chance.between(1, 5)}` }];
      return JSON.stringify(
        lane === 'devices' ? completion(call.id) : { level: call.level, summary: call.id, findings },
      );
    });
    if (response.writableEnded) end();
  }

  const server = createServer(
    { keepAliveTimeout: 60_000 },
    (request, response) => void serve(request, response),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(analyzer, {
    url: `http://127.0.0.1:${server.address().port}`,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  });
}
