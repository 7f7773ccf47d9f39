// Yoga, graphql-ws and graphql-redis-subscriptions, put together as their docs say. With `jit`, on graphql-jit.
import { createServer } from 'node:http';
import { useGraphQlJit } from '@envelop/graphql-jit';
import { GraphQLScalarType } from 'graphql';
import { RedisPubSub } from 'graphql-redis-subscriptions';
import { useServer } from 'graphql-ws/use/ws';
import { createSchema, createYoga } from 'graphql-yoga';
import { Redis } from 'ioredis';
import { WebSocketServer } from 'ws';
import { recallTerminal, serializeTime, terminalOf, typeDefs, unreadNotices } from './shared.ts';

const { REDIS_URL, PORT } = process.env;
const pubsub = new RedisPubSub({ publisher: new Redis(REDIS_URL), subscriber: new Redis(REDIS_URL) });
const resolvers = {
  DateTime: new GraphQLScalarType({ name: 'DateTime', serialize: serializeTime }),
  Query: { unreadNotices },
  Subscription: {
    notice: {
      subscribe: (_root, _args, { terminal }) => pubsub.asyncIterableIterator(`yoga:${terminal.place}`),
    },
  },
};
const yoga = createYoga({
  schema: createSchema({ typeDefs, resolvers }),
  plugins: process.argv.includes('jit') ? [useGraphQlJit()] : [],
  context: async ({ extra, req }) => ({
    terminal: extra?.terminal ?? (await recallTerminal(req.headers.authorization)),
  }),
  healthCheckEndpoint: '/readyz',
  logging: false,
});
const server = createServer((request, response) => void yoga(request, response));

useServer(
  {
    onConnect: async ({ connectionParams, extra }) =>
      void (extra.terminal = await terminalOf(connectionParams.authorization)),
    execute: (args) => args.rootValue.execute(args),
    subscribe: (args) => args.rootValue.subscribe(args),
    async onSubscribe(context, _id, params) {
      const { schema, execute, subscribe, contextFactory, parse, validate } = yoga.getEnveloped({
        ...context,
        req: context.extra.request,
        params,
      });
      const args = {
        schema,
        document: parse(params.query),
        variableValues: params.variables,
        contextValue: await contextFactory(),
        rootValue: { execute, subscribe },
      };
      const errors = validate(schema, args.document);
      return errors.length > 0 ? errors : args;
    },
  },
  new WebSocketServer({ server, path: '/graphql' }),
);
server.listen({ port: Number(PORT), host: '127.0.0.1', backlog: 16_384 });
