// Socket.IO rooms, on its Redis adapter. It serves no GraphQL.
import { createServer } from 'node:http';
import { createAdapter } from '@socket.io/redis-adapter';
import { Redis } from 'ioredis';
import { Server } from 'socket.io';
import { terminalOf } from './shared.ts';

const server = createServer((_request, response) => response.end());
const io = new Server(server, {
  adapter: createAdapter(new Redis(process.env.REDIS_URL), new Redis(process.env.REDIS_URL)),
});
io.use(
  (socket, next) =>
    void terminalOf(socket.handshake.auth.authorization).then(
      ({ place }) => next(void socket.join(place)),
      next,
    ),
);
// Its guide to memory says to let go of the first request.
io.engine.on('connection', (socket) => (socket.request = null));
server.listen({ port: Number(process.env.PORT), host: '127.0.0.1', backlog: 16_384 });
