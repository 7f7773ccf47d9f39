// Mercurius with its jit and its Redis emitter.
import Fastify from 'fastify';
import { GraphQLScalarType } from 'graphql';
import mercurius from 'mercurius';
import redisEmitter from 'mqemitter-redis';
import { recallTerminal, serializeTime, terminalOf, typeDefs, unreadNotices } from './shared.ts';

const app = Fastify();
await app.register(mercurius, {
  schema: typeDefs,
  resolvers: {
    DateTime: new GraphQLScalarType({ name: 'DateTime', serialize: serializeTime }),
    Query: { unreadNotices },
    Subscription: {
      notice: {
        subscribe: (_root, _args, { pubsub, terminal }) => pubsub.subscribe(`mercurius:${terminal.place}`),
      },
    },
  },
  jit: 1,
  context: async ({ headers }) => ({ terminal: await recallTerminal(headers.authorization) }),
  subscription: {
    emitter: redisEmitter({ connectionString: process.env.REDIS_URL }),
    onConnect: async ({ payload }) => ({ terminal: await terminalOf(payload.authorization) }),
  },
});
app.get('/readyz', () => 'ready');
await app.listen({ port: Number(process.env.PORT), host: '127.0.0.1', backlog: 16_384 });
