import { EventEmitter } from 'node:events';
import { PubSub } from 'graphql-subscriptions';
import type { Log } from '../base/log.ts';
import type { Environment } from '../config/environment.ts';
import { RedisLink } from './redis-link.ts';

/**
 * Spreads news to every instance, this one included. Any message may be lost, so whoever listens also checks
 * the database now and then. Messages are JSON, and channels are a small fixed set of names.
 */
export interface Bus {
  /** Never throws and never waits. */
  publish(channel: string, message: unknown): void;
  /** Works while Redis is down. Resolves to the function that ends the subscription. */
  subscribe<Message>(channel: string, listener: (message: Message) => void): Promise<() => void>;
  healthy(): boolean;
  close(): Promise<void>;
}

export function openBus({ cluster, namespace }: Pick<Environment, 'cluster' | 'namespace'>, log: Log): Bus {
  const eventEmitter = new EventEmitter().setMaxListeners(0);
  const local = new PubSub({ eventEmitter });
  const deliver = (channel: string, message: unknown): void => void local.publish(channel, message);
  const redis = cluster && new RedisLink(cluster.redisUrl, namespace, log, deliver);

  return {
    publish(channel, message) {
      // Listeners here get a copy too, just as those on other instances do.
      if (eventEmitter.listenerCount(channel) > 0)
        deliver(channel, JSON.parse(JSON.stringify(message ?? null)));
      redis?.publish(channel, message ?? null);
    },
    async subscribe<Message>(channel: string, listener: (message: Message) => void) {
      let id: number | null = await local.subscribe(channel, (message: Message) => {
        try {
          listener(message);
        } catch (err) {
          log.error({ err, channel }, 'A listener failed');
        }
      });
      await redis?.listen(channel);
      return () => {
        if (id !== null) local.unsubscribe(id);
        id = null;
      };
    },
    healthy: () => redis?.healthy() ?? true,
    close: () => Promise.resolve(redis?.close()),
  };
}
