import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
/** Internal type. DO NOT USE DIRECTLY. */
type Exact<T extends { [key: string]: unknown }> = { [K in keyof T]: T[K] };
/** Internal type. DO NOT USE DIRECTLY. */
export type Incremental<T> = T | { [P in keyof T]?: P extends ' $fragmentName' | '__typename' ? T[P] : never };
/** What an alert is about: a patient's state, a gap in their monitoring, or a device. */
export type AlertKind =
  | 'CLINICAL'
  | 'DEVICE'
  | 'TECHNICAL';

/** How urgent, least first. */
export type Level =
  | 'CRITICAL'
  | 'HIGH'
  | 'LOW'
  | 'MEDIUM'
  | 'NONE';

/** What happened to an alert. */
export type NoticeEvent =
  | 'ACKNOWLEDGED'
  | 'ESCALATED'
  | 'MOVED_IN'
  | 'MOVED_OUT'
  | 'OPENED'
  | 'RAISED'
  | 'REMINDED'
  | 'RESOLVED'
  | 'SHELVED'
  | 'UPDATED';

/** Where a piece of work stands. All but QUEUED, RUNNING and RETRYING are at rest. */
export type PipelineState =
  | 'CANCELLED'
  | 'CLOSED'
  | 'DEAD'
  | 'DONE'
  | 'QUEUED'
  | 'REPLAYED'
  | 'RETRYING'
  | 'RUNNING'
  | 'SKIPPED';

/** What staff made of an alert. */
export type Verdict =
  | 'ARTEFACT'
  | 'FALSE_ALARM'
  | 'TRUE_ALARM';

export type TrendsQueryVariables = Exact<{
  patientKeys: Array<string> | string;
  seconds: number;
}>;


export type TrendsQuery = { vitalTrends: Array<{ patientKey: string, vitals: Array<{ code: string, points: Array<{ time: string, value: number }> }> }> };

export type DiagnosisQueryVariables = Exact<{
  alarmId: string;
}>;


export type DiagnosisQuery = { diagnosisTask: { state: PipelineState, diagnosis: { confidence: number, evidence: Array<string>, uncertainty: string, probableCauses: Array<{ name: string, reason: string }> } | null } | null };

export type UnreadCountQueryVariables = Exact<{ [key: string]: never; }>;


export type UnreadCountQuery = { unreadNotices: { totalCount: number } };

export type UnreadQueryVariables = Exact<{ [key: string]: never; }>;


export type UnreadQuery = { unreadNotices: { nodes: Array<{ id: string, event: NoticeEvent, kind: AlertKind, level: Level, summary: string, createdAt: string, patient: { key: string, name: string | null, bedNo: string | null } | null, location: { wardCode: string | null, roomId: string | null, deptCode: string | null } }> } };

export type MarkReadMutationVariables = Exact<{
  noticeIds: Array<string | number> | string | number;
}>;


export type MarkReadMutation = { markRead: number };

export type ModesQueryVariables = Exact<{ [key: string]: never; }>;


export type ModesQuery = { profiles: Array<string>, patientModes: Array<{ profile: string, until: string, reason: string, patient: { key: string, name: string | null, bedNo: string | null }, location: { wardCode: string | null, roomId: string | null, deptCode: string | null } }> };

export type SetModeMutationVariables = Exact<{
  patientKey: string;
  profile: string;
  seconds: number;
  reason: string;
}>;


export type SetModeMutation = { setPatientMode: { until: string } };

export type ClearModeMutationVariables = Exact<{
  patientKey: string;
}>;


export type ClearModeMutation = { clearPatientMode: boolean };

export type VerdictQueryVariables = Exact<{
  id: string | number;
}>;


export type VerdictQuery = { alert: { verdict: Verdict | null } | null };

export type SetVerdictMutationVariables = Exact<{
  id: string | number;
  verdict: Verdict;
}>;


export type SetVerdictMutation = { setAlertVerdict: { verdict: Verdict | null } };

export type ResolveMutationVariables = Exact<{
  id: string | number;
  seenSeq: number;
  reason: string;
}>;


export type ResolveMutation = { resolveAlert: { id: string } };

export class TypedDocumentString<TResult, TVariables>
  extends String
  implements DocumentTypeDecoration<TResult, TVariables>
{
  __apiType?: NonNullable<DocumentTypeDecoration<TResult, TVariables>['__apiType']>;
  private value: string;
  public __meta__?: Record<string, any> | undefined;

  constructor(value: string, __meta__?: Record<string, any> | undefined) {
    super(value);
    this.value = value;
    this.__meta__ = __meta__;
  }

  override toString(): string & DocumentTypeDecoration<TResult, TVariables> {
    return this.value;
  }
}

export const TrendsDocument = new TypedDocumentString(`
    query Trends($patientKeys: [String!]!, $seconds: Float!) {
  vitalTrends(patientKeys: $patientKeys, seconds: $seconds) {
    patientKey
    vitals {
      code
      points {
        time
        value
      }
    }
  }
}
    `) as unknown as TypedDocumentString<TrendsQuery, TrendsQueryVariables>;
export const DiagnosisDocument = new TypedDocumentString(`
    query Diagnosis($alarmId: String!) {
  diagnosisTask(alarmId: $alarmId) {
    state
    diagnosis {
      confidence
      probableCauses {
        name
        reason
      }
      evidence
      uncertainty
    }
  }
}
    `) as unknown as TypedDocumentString<DiagnosisQuery, DiagnosisQueryVariables>;
export const UnreadCountDocument = new TypedDocumentString(`
    query UnreadCount {
  unreadNotices(first: 0) {
    totalCount
  }
}
    `) as unknown as TypedDocumentString<UnreadCountQuery, UnreadCountQueryVariables>;
export const UnreadDocument = new TypedDocumentString(`
    query Unread {
  unreadNotices(first: 100) {
    nodes {
      id
      event
      kind
      level
      summary
      createdAt
      patient {
        key
        name
        bedNo
      }
      location {
        wardCode
        roomId
        deptCode
      }
    }
  }
}
    `) as unknown as TypedDocumentString<UnreadQuery, UnreadQueryVariables>;
export const MarkReadDocument = new TypedDocumentString(`
    mutation MarkRead($noticeIds: [ID!]!) {
  markRead(noticeIds: $noticeIds)
}
    `) as unknown as TypedDocumentString<MarkReadMutation, MarkReadMutationVariables>;
export const ModesDocument = new TypedDocumentString(`
    query Modes {
  profiles
  patientModes {
    patient {
      key
      name
      bedNo
    }
    location {
      wardCode
      roomId
      deptCode
    }
    profile
    until
    reason
  }
}
    `) as unknown as TypedDocumentString<ModesQuery, ModesQueryVariables>;
export const SetModeDocument = new TypedDocumentString(`
    mutation SetMode($patientKey: String!, $profile: String!, $seconds: Float!, $reason: String!) {
  setPatientMode(
    patientKey: $patientKey
    profile: $profile
    seconds: $seconds
    reason: $reason
  ) {
    until
  }
}
    `) as unknown as TypedDocumentString<SetModeMutation, SetModeMutationVariables>;
export const ClearModeDocument = new TypedDocumentString(`
    mutation ClearMode($patientKey: String!) {
  clearPatientMode(patientKey: $patientKey)
}
    `) as unknown as TypedDocumentString<ClearModeMutation, ClearModeMutationVariables>;
export const VerdictDocument = new TypedDocumentString(`
    query Verdict($id: ID!) {
  alert(id: $id) {
    verdict
  }
}
    `) as unknown as TypedDocumentString<VerdictQuery, VerdictQueryVariables>;
export const SetVerdictDocument = new TypedDocumentString(`
    mutation SetVerdict($id: ID!, $verdict: Verdict!) {
  setAlertVerdict(id: $id, verdict: $verdict) {
    verdict
  }
}
    `) as unknown as TypedDocumentString<SetVerdictMutation, SetVerdictMutationVariables>;
export const ResolveDocument = new TypedDocumentString(`
    mutation Resolve($id: ID!, $seenSeq: Int!, $reason: String!) {
  resolveAlert(id: $id, seenSeq: $seenSeq, reason: $reason) {
    id
  }
}
    `) as unknown as TypedDocumentString<ResolveMutation, ResolveMutationVariables>;