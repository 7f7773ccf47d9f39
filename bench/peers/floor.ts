// The least that these libraries can cost: graphql-ws holds the sockets, and nothing is checked, executed or
// resumed. A notice is only parsed, serialised once, and written to its place's sockets, corked for the turn.
import { createServer } from 'node:http';
import { buildSchema } from 'graphql';
import { useServer } from 'graphql-ws/use/ws';
import { Redis } from 'ioredis';
import { decodeJwt } from 'jose';
import { WebSocketServer } from 'ws';

const places = new Map();
const never = {
  [Symbol.asyncIterator]: () => never,
  next: () => new Promise(() => {}),
  return: () => Promise.resolve({ done: true }),
};
const document = {
  kind: 'Document',
  definitions: [{ kind: 'OperationDefinition', operation: 'subscription' }],
};
const args = { schema: buildSchema('type Query { none: Int }'), document };

const server = createServer((_request, response) => response.end());
useServer(
  {
    onSubscribe({ connectionParams, extra }) {
      const { place } = decodeJwt(connectionParams.authorization.slice(7));
      places.set(place, [...(places.get(place) ?? []), { socket: extra.socket, wire: extra.request.socket }]);
      extra.request = null;
      return args;
    },
    subscribe: () => never,
  },
  new WebSocketServer({ server }),
  0,
);

const corked = new Set();
function uncork() {
  for (const wire of corked) wire.uncork();
  corked.clear();
}
const redis = new Redis(process.env.REDIS_URL).on('message', (_channel, text) => {
  const { place, notice } = JSON.parse(text);
  const message = Buffer.from(JSON.stringify({ id: '1', type: 'next', payload: { data: { notice } } }));
  if (corked.size === 0) setImmediate(uncork);
  for (const { socket, wire } of places.get(place)) {
    if (!corked.has(wire)) wire.cork();
    corked.add(wire);
    socket.send(message, { binary: false });
  }
});
await redis.subscribe('floor');
server.listen({ port: Number(process.env.PORT), host: '127.0.0.1', backlog: 16_384 });
