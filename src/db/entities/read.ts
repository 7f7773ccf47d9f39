import { defineEntity, type InferEntity } from '@mikro-orm/core';
import { count, json, key, text, time, word } from '../columns.ts';

/** Who read which notice, and when. */
export const NoticeRead = defineEntity({
  name: 'NoticeRead',
  tableName: 'notice_read',
  properties: {
    readerId: key().primary(),
    line: key().primary(),
    seq: count().primary(),
    readerName: text(),
    readAt: time(),
  },
  indexes: [{ properties: ['line', 'seq'] }],
});
export type NoticeRead = InferEntity<typeof NoticeRead>;

/** A stretch of the notice log, and how many of its notices are unread. */
export type UnreadRun = [firstSeq: number, lastSeq: number, unread: number];

/** Where one reader's unread notices lie, so that finding them never scans history. It can be rebuilt. */
export const UnreadTally = defineEntity({
  name: 'UnreadTally',
  tableName: 'unread_tally',
  properties: {
    readerId: key().primary(),
    line: key().primary(),
    /** A hash of the reader's scope and start. The tally holds for those alone. */
    basis: word(),
    countedThrough: count(),
    /** Oldest first. Outside them, nothing up to `countedThrough` is unread. */
    runs: json<UnreadRun[]>(),
  },
});
export type UnreadTally = InferEntity<typeof UnreadTally>;
