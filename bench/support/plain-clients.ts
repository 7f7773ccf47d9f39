// Clients that send bytes encoded beforehand, so that a refusal's time holds little of their own work.
import { once } from 'node:events';
import { request } from 'undici';
import { WebSocket } from 'ws';

export async function overHttp(url, token, body, accept) {
  const headers = { 'content-type': 'application/json', accept, authorization: `Bearer ${token}` };
  const start = performance.now();
  const answer = await (await request(`${url}/graphql`, { method: 'POST', headers, body })).body.text();
  const code = /"code":"(\w+)"/.exec(answer)?.[1];
  if (!code) throw new Error(`It was let through: ${answer.slice(0, 200)}`);
  return { code, ms: performance.now() - start };
}

/** Without a token, it says nothing. */
export async function openSocket(url, token?) {
  const socket = new WebSocket(`${url}/graphql`, 'graphql-transport-ws');
  await once(socket, 'open');
  if (token) {
    socket.send(JSON.stringify({ type: 'connection_init', payload: { authorization: `Bearer ${token}` } }));
    await once(socket, 'message');
  }
  return {
    send: (frame) => socket.send(frame),
    /** Waits for the socket to close, or for the errors of the operation whose id is `last`. */
    async refusalOf(frame?) {
      const { promise, resolve, reject } = Promise.withResolvers();
      socket.on('close', resolve).on('error', reject);
      socket.on('message', (text) => {
        const { id, type, payload } = JSON.parse(text);
        if (id !== 'last') return;
        const errors = type === 'error' ? payload : payload?.errors;
        if (errors) resolve(errors[0].extensions.code);
        else reject(new Error('It was let through'));
      });
      const start = performance.now();
      if (frame) socket.send(frame, { binary: false });
      return { code: await promise, ms: performance.now() - start };
    },
    [Symbol.dispose]: () => socket.terminate(),
  };
}
