import { readAuditLog } from '../access/audit-query.ts';
import { AUDIT_KINDS, type AuditEntry } from '../db/entities/access.ts';
import { builder } from './builder.ts';
import { RoleEnum } from './callers.ts';
import { connectionOf, pageArgs, scopeArgs } from './common.ts';

const AuditKindEnum = builder.enumType('AuditKind', {
  description: 'Whether something was changed, or only seen.',
  values: AUDIT_KINDS,
});

const AuditEntryRef = builder.objectRef<AuditEntry>('AuditEntry').implement({
  description: 'One thing that someone did. The same read is logged once in 15 minutes.',
  fields: (t) => ({
    id: t.exposeID('id', { description: 'Its id.' }),
    at: t.expose('at', { type: 'DateTime', description: 'When.' }),
    kind: t.expose('kind', { type: AuditKindEnum, description: 'A change or a read.' }),
    actorId: t.exposeString('actorId', {
      description: 'Who: admin, wardbell, terminal:…, key:… or person:….',
    }),
    actorName: t.exposeString('actorName', { description: 'Their name at the time.' }),
    role: t.expose('role', { type: RoleEnum, nullable: true, description: 'Null for Wardbell itself.' }),
    action: t.exposeString('action', { description: 'Most are the name of the operation.' }),
    productLine: t.exposeString('line', { nullable: true, description: 'The line concerned.' }),
    subject: t.exposeString('subject', { nullable: true, description: 'The id of what was changed.' }),
    patientKey: t.exposeString('patientKey', { nullable: true, description: 'The patient concerned.' }),
    detail: t.expose('detail', {
      type: 'JSON',
      nullable: true,
      description: "A change's values and reason, or the wards and room that a stream covered.",
    }),
  }),
});

const AuditPage = connectionOf(AuditEntryRef);

builder.queryField('auditLog', (t) =>
  t.field({
    type: AuditPage,
    description: 'Every change, and who subscribed to or queried which patients. Newest first.',
    args: {
      productLine: scopeArgs.productLine,
      actorId: t.arg.string({ description: 'Only what this caller did.' }),
      action: t.arg.string({ description: 'Only this action, such as acknowledgeAlert.' }),
      patientKey: t.arg.string({ description: 'Only entries about this patient.' }),
      kind: t.arg({ type: AuditKindEnum, description: 'Only changes, or only reads.' }),
      from: t.arg({ type: 'DateTime', description: 'The first instant that counts.' }),
      to: t.arg({ type: 'DateTime', description: 'The first instant that does not.' }),
      ...pageArgs,
    },
    resolve: (_root, args, { deps, caller }) => readAuditLog(deps, caller, args),
  }),
);
