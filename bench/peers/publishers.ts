// How another instance would publish to these two peers.
export { Emitter } from '@socket.io/redis-emitter';
export { default as redisEmitter } from 'mqemitter-redis';
