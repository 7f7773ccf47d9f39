import { createApiKey, type CreatedKey, listApiKeys, revokeApiKey } from '../access/keys.ts';
import type { ApiKey } from '../db/entities/access.ts';
import { builder } from './builder.ts';
import { RoleEnum } from './callers.ts';
import { connectionOf, pageArgs } from './common.ts';

const ApiKeyRef = builder.objectRef<ApiKey>('ApiKey').implement({
  description: 'A standing token for a program, such as a dashboard or a device gateway.',
  fields: (t) => ({
    id: t.exposeID('id', { description: 'Its id.' }),
    name: t.exposeString('name', { description: 'As the audit log shows it.' }),
    role: t.expose('role', { type: RoleEnum, description: 'What it may do.' }),
    lines: t.exposeStringList('lines', { nullable: true, description: 'Its lines. Null is all.' }),
    wards: t.exposeStringList('wards', { nullable: true, description: 'Its wards. Null is all.' }),
    createdAt: t.expose('createdAt', { type: 'DateTime', description: 'When it was made.' }),
    createdBy: t.exposeString('createdBy', { description: 'Who made it.' }),
    expiresAt: t.expose('expiresAt', { type: 'DateTime', nullable: true, description: 'Null is never.' }),
    revokedAt: t.expose('revokedAt', {
      type: 'DateTime',
      nullable: true,
      description: 'When it was revoked.',
    }),
  }),
});

const CreatedKeyRef = builder.objectRef<CreatedKey>('CreatedApiKey').implement({
  description: 'The key is shown this once and stored hashed.',
  fields: (t) => ({
    apiKey: t.expose('apiKey', { type: ApiKeyRef, description: 'Its record.' }),
    key: t.exposeString('key', { description: 'Send it as "Authorization: Bearer …".' }),
  }),
});

const CreateInput = builder.inputType('CreateApiKeyInput', {
  description: 'A new API key, and what it may do.',
  fields: (t) => ({
    name: t.string({ required: true, description: 'Such as "Quality dashboard".' }),
    role: t.field({ type: RoleEnum, required: true, description: 'Any but TERMINAL.' }),
    lines: t.stringList({ description: 'Leave it out for all lines.' }),
    wards: t.stringList({ description: 'Leave it out for all wards.' }),
    expiresAt: t.field({
      type: 'DateTime',
      description: 'Leave it out for a key that lasts until it is revoked.',
    }),
  }),
});

const ApiKeyPage = connectionOf(ApiKeyRef);

builder.queryField('apiKeys', (t) =>
  t.field({
    type: ApiKeyPage,
    description: 'Every API key, newest first. For an admin of all lines and wards.',
    args: pageArgs,
    resolve: (_root, args, { deps, caller }) => listApiKeys(deps, caller, args),
  }),
);

builder.mutationFields((t) => ({
  createApiKey: t.field({
    type: CreatedKeyRef,
    description: 'Makes an API key. For an admin of all lines and wards.',
    args: { input: t.arg({ type: CreateInput, required: true, description: 'The key.' }) },
    resolve: (_root, { input }, { deps, caller }) => createApiKey(deps, caller, input),
  }),
  revokeApiKey: t.field({
    type: ApiKeyRef,
    description: 'Ends an API key and its open streams, for good. Safe to repeat.',
    args: { id: t.arg.id({ required: true, description: "The key's id." }) },
    resolve: (_root, { id }, { deps, caller }) => revokeApiKey(deps, caller, id),
  }),
}));
