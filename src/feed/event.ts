import type { Writable } from 'node:stream';
import type { Notice } from '../alerts/notice.ts';
import type { LineStatus } from '../stays/health.ts';

export const FEED_EVENT_TYPES = ['SNAPSHOT', 'NOTICES', 'HEARTBEAT'] as const;

/** Subscribers who are due the same event get the same object, so that it is rendered once. */
export interface FeedEvent {
  type: (typeof FEED_EVENT_TYPES)[number];
  cursor: number;
  notices: Notice[];
  status: LineStatus | null;
}

/** Where one subscriber's events go. */
export interface Receiver {
  /** What `send` writes to. While it is full, the feed keeps only the subscriber's cursor. */
  wire: Writable;
  send(event: FeedEvent): void;
}
