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
}
