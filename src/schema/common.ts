import type { ObjectRef } from '@pothos/core';
import { DateTimeISOResolver } from 'graphql-scalars';
import { isoTime } from '../base/clock.ts';
import { MAX_PAGE, type Page } from '../base/page.ts';
import {
  ALERT_KINDS,
  ALERT_STATES,
  ASSESSORS,
  type Finding,
  HEALTHS,
  LEVELS,
  type Location,
  NOTICE_EVENTS,
  PIPELINE_STATES,
  VERDICTS,
  type Vital,
} from '../base/vocabulary.ts';
import { builder } from './builder.ts';

builder.scalarType('DateTime', {
  description: 'An instant in ISO 8601 with an offset, such as 2027-01-02T02:00:00.000Z.',
  serialize: isoTime,
  parseValue: (value) => DateTimeISOResolver.parseValue(value).getTime(),
});

builder.scalarType('JSON', {
  description: 'Any JSON value.',
  serialize: (value) => value,
  parseValue: (value) => value,
});

export const LevelEnum = builder.enumType('Level', {
  description: 'How urgent, least first.',
  values: LEVELS,
});
export const AssessorEnum = builder.enumType('Assessor', {
  description: "Who spoke: the line's AI, or Wardbell's own rules.",
  values: ASSESSORS,
});
export const AlertKindEnum = builder.enumType('AlertKind', {
  description: "What an alert is about: a patient's state, a gap in their monitoring, or a device.",
  values: ALERT_KINDS,
});
export const AlertStateEnum = builder.enumType('AlertState', {
  description: 'Whether anyone has answered an alert, and whether it is over.',
  values: ALERT_STATES,
});
export const NoticeEventEnum = builder.enumType('NoticeEvent', {
  description: 'What happened to an alert.',
  values: NOTICE_EVENTS,
});
export const PipelineStateEnum = builder.enumType('PipelineState', {
  description: 'Where a piece of work stands. All but QUEUED, RUNNING and RETRYING are at rest.',
  values: PIPELINE_STATES,
});
export const HealthEnum = builder.enumType('Health', {
  description: 'How well a part works.',
  values: HEALTHS,
});
export const VerdictEnum = builder.enumType('Verdict', {
  description: 'What staff made of an alert.',
  values: VERDICTS,
});

export const LocationRef = builder.objectRef<Location>('Location').implement({
  description: 'A place in the hospital, in the codes of the source.',
  fields: (t) => ({
    wardCode: t.exposeString('wardCode', { nullable: true, description: 'The ward.' }),
    roomId: t.exposeString('roomId', { nullable: true, description: 'The room or theatre.' }),
    deptCode: t.exposeString('deptCode', { nullable: true, description: 'The department.' }),
  }),
});

export const FindingRef = builder.objectRef<Finding>('Finding').implement({
  description: 'One thing that an analysis noticed.',
  fields: (t) => ({
    code: t.exposeString('code', { description: 'Stays the same while the finding does.' }),
    text: t.exposeString('text', { nullable: true, description: 'The finding in words.' }),
  }),
});

export const VitalRef = builder.objectRef<Vital>('Vital').implement({
  description: 'One measured value.',
  fields: (t) => ({
    code: t.exposeString('code', { description: 'Such as hr or spo2.' }),
    value: t.exposeFloat('value', { description: 'The value.' }),
    time: t.expose('time', { type: 'DateTime', description: 'When it was measured.' }),
  }),
});

export const PageInfoRef = builder.objectRef<Page<unknown>['pageInfo']>('PageInfo').implement({
  description: 'Where a page ends.',
  fields: (t) => ({
    hasNextPage: t.exposeBoolean('hasNextPage', { description: 'Whether more follow.' }),
    endCursor: t.exposeString('endCursor', { nullable: true, description: 'Pass it as after to go on.' }),
  }),
});

/** The `<Name>Connection` type for pages of `node`. */
export function connectionOf<Node, Shape extends Page<Node> = Page<Node>>(
  node: ObjectRef<typeof builder.$inferSchemaTypes, Node>,
): ObjectRef<typeof builder.$inferSchemaTypes, Shape> {
  return builder.objectRef<Shape>(`${node.name}Connection`).implement({
    description: `One page of ${node.name} items.`,
    fields: (t) => ({
      nodes: t.field({ type: [node], description: 'The items.', resolve: (page) => page.nodes }),
      pageInfo: t.field({
        type: PageInfoRef,
        description: 'How to go on.',
        resolve: (page) => page.pageInfo,
      }),
    }),
  });
}

export const pageArgs = builder.args((t) => ({
  first: t.int({ description: `How many, up to ${MAX_PAGE}. The default is 50.` }),
  after: t.string({ description: 'The endCursor of the page before.' }),
}));

export const scopeArgs = builder.args((t) => ({
  productLine: t.string({ description: "Narrows the caller's own scope to one line." }),
  wardCode: t.string({ description: 'Narrows it to one ward.' }),
  roomId: t.string({ description: 'Narrows it to one room.' }),
}));

/** `what` is the verb for the time that counts, such as "Opened". */
export const rangeArgs = (what: string) =>
  builder.args((t) => ({
    from: t.field({ type: 'DateTime', description: `${what} at this instant or later.` }),
    to: t.field({ type: 'DateTime', description: `${what} before this instant.` }),
  }));

export const reasonArg = builder.args((t) => ({
  reason: t.string({ required: true, description: 'Why, for the log. Up to 1,000 characters.' }),
}));

/** The options of a field that can be null. */
export const optional = (description: string): { nullable: true; description: string } => ({
  nullable: true,
  description,
});
