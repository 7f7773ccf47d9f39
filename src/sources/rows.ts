import type { Location, Reading } from '../base/vocabulary.ts';

/** One row of a line's `patients` query. */
export interface ListedPatient {
  key: string;
  name: string | null;
  bedNo: string | null;
  location: Location;
  age: number | null;
  profile: string | null;
  personKey: string | null;
  recipientIds: string[];
  /** The `context_*` columns, without their prefix. */
  context: Record<string, string | number | boolean>;
}

/** One row of a line's `vitals` query that holds at least one vital. */
export interface SourceRow extends Reading {
  patientKey: string;
  /** The `arrival` column as text, if the query has one. */
  arrival: string | null;
  /**
   * What tells this row's time from others, however often it is read. It is `time`, except in the hour that a
   * clock change repeats: there `time` depends on when the row was read.
   */
  sourceTime: number;
}

export const ROW_FAULTS = ['BAD_PATIENT_KEY', 'BAD_TIME', 'BAD_CODE', 'BAD_VALUE', 'TOO_OLD'] as const;
export type RowFault = (typeof ROW_FAULTS)[number];

export interface Flaw {
  fault: RowFault;
  detail: string;
}

/** A patient's values in the `perPatient` columns. */
export type SourceKey = string[];

/** Where reading a source began, and where it goes on. */
export interface Bookmark {
  /** Of the `vitals` query. Positions in one query mean nothing in another. */
  signature: string;
  /** Older rows that were there at the start are history, and are never read. */
  from: number;
  /** The last arrival of that history: an id or a time. Null if the source was empty. */
  historyEnd: string | null;
  /** The first id that was ever asked for, in a source that is read by id. */
  firstId: string | null;
  /** The id or time at which the next poll starts. Null while the source has no row. */
  position: string | null;
}
