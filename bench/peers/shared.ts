// What every peer has in common: the schema, the check of a token, and the unread list on MikroORM's entities.
import { raw } from '@mikro-orm/core';
import { jwtVerify } from 'jose';
import { openMysql } from '../../src/db/drivers.ts';
import { StoredNotice } from '../../src/db/entities/alert.ts';

export const typeDefs = `
  scalar DateTime
  type Patient { key: String!  name: String  bedNo: String }
  type Location { wardCode: String  roomId: String  deptCode: String }
  type Finding { code: String!  text: String }
  type Vital { code: String!  value: Float!  time: DateTime! }
  type Notice {
    id: ID!  seq: Int!  event: String!  rings: Boolean!  alertId: ID!  kind: String!  state: String!  level: String!
    summary: String!  findings: [Finding!]!  suggestions: [String!]!  assessedBy: String
    patient: Patient  location: Location!  vitals: [Vital!]!  createdAt: DateTime!
  }
  type NoticeConnection { nodes: [Notice!]! }
  type Query { unreadNotices(first: Int): NoticeConnection! }
  type Subscription { notice: Notice! }`;

export const serializeTime = (time) => new Date(time).toISOString();

const key = await crypto.subtle.importKey(
  'raw',
  Buffer.from(process.env.WARDBELL_TOKEN_SECRET),
  { name: 'HMAC', hash: 'SHA-256' },
  false,
  ['verify'],
);
const verified = new Map();

/** A peer's token holds its place. */
export const terminalOf = async (authorization) => (await jwtVerify(authorization.slice(7), key)).payload;

/** For HTTP, where a peer checks each signature once, like Wardbell. */
export async function recallTerminal(authorization) {
  if (!verified.has(authorization)) verified.set(authorization, await terminalOf(authorization));
  return verified.get(authorization);
}

const orm = await openMysql(process.env.DATABASE_URL);

export async function unreadNotices(_root, { first }, { terminal }) {
  const unread = raw(
    (alias) =>
      `not exists (select 1 from notice_read r where r.readerId = ? and r.line = ${alias}.line and r.seq = ${alias}.seq)`,
    [terminal.sub],
  );
  const where = { line: 'ICU', wardCode: terminal.place, rings: true, shadow: false, [unread]: [] };
  const notices = await orm.em.fork().find(StoredNotice, where, { orderBy: { seq: 'desc' }, limit: first });
  return { nodes: notices.map(({ body }) => body) };
}
