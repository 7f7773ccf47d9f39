// Thousands of light terminals. Each checks that every notice is its own, whole and in order.
import pLimit from 'p-limit';
import { WebSocket } from 'ws';
import { until } from '../../test/chaos/waiting.ts';

/** Each protocol opens a socket, and calls `ready` once it has subscribed, and `receive` with its notices. */
export const graphqlWs =
  (tokenKind, query) =>
  (url, { tokens, cursor }, { ready, receive }) => {
    const socket = new WebSocket(`${url}/graphql`, 'graphql-transport-ws');
    const send = (message) => socket.send(JSON.stringify(message));
    socket.on('open', () =>
      send({ type: 'connection_init', payload: { authorization: `Bearer ${tokens[tokenKind]}` } }),
    );
    return socket.on('message', (text) => {
      const { type, payload } = JSON.parse(text);
      if (type === 'connection_ack') {
        send({ id: '1', type: 'subscribe', payload: { query, variables: { afterSeq: cursor } } });
        if (tokenKind === 'peer') send({ type: 'ping' });
      } else if (type === 'pong' || payload.data.feed?.type === 'HEARTBEAT') ready();
      else receive(payload.data.feed?.notices ?? [payload.data.notice]);
    });
  };

export function socketIo(url, { tokens }, { ready, receive }) {
  const socket = new WebSocket(`${url}/socket.io/?EIO=4&transport=websocket`);
  return socket.on('message', (bytes: Buffer) => {
    const text = bytes.toString();
    if (text.startsWith('42')) receive([JSON.parse(text.slice(2))[1]]);
    else if (text.startsWith('40')) ready();
    else socket.send(text === '2' ? '3' : `40${JSON.stringify({ authorization: `Bearer ${tokens.peer}` })}`);
  });
}

export async function connectAll(
  { terminals, field },
  protocol,
  urls,
  { atOnce = 200, cursor, onNotice } = {},
) {
  const crowd = { delivered: 0 };
  const sockets = await pLimit(atOnce).map(terminals, (terminal, index) => {
    const { promise, resolve, reject } = Promise.withResolvers();
    let last = 0;
    function receive(notices) {
      for (const notice of notices) {
        const isSound =
          notice.seq > last && notice.location[field] === terminal.place && notice.vitals.length === 4;
        if (!isSound) throw new Error(`${terminal.place} got ${JSON.stringify(notice)} after ${last}`);
        last = notice.seq;
        crowd.delivered++;
        onNotice?.(notice);
      }
    }
    const socket = protocol(
      urls[index % urls.length],
      { ...terminal, cursor },
      { ready: () => resolve(socket), receive },
    );
    socket.on('error', reject).on('close', (code) => reject(new Error(`A socket closed with ${code}`)));
    return promise;
  });
  return Object.assign(crowd, {
    async untilDelivered(count) {
      await until(`${count} deliveries`, () => crowd.delivered >= count, { everyMs: 2 });
      if (crowd.delivered > count) throw new Error(`${crowd.delivered} deliveries, not ${count}`);
    },
    [Symbol.dispose]: () => sockets.forEach((socket) => socket.terminate()),
  });
}
