export const ROLES = ['admin', 'operator', 'clinician', 'viewer'] as const;
export type Role = (typeof ROLES)[number] | 'terminal';

/** Whoever a token stands for. A null `lines` or `wards` means all of them. */
export interface Caller {
  /** Stable across tokens and unique across kinds, such as `terminal:<id>`. Read state belongs to it. */
  id: string;
  /** As logs of who did what show it. */
  name: string;
  role: Role;
  lines: string[] | null;
  wards: string[] | null;
  roomId: string | null;
}
