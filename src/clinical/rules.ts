// What a hospital can set. docs/clinical-rules.md explains each key, and config/rules.ts checks them.
import type { Level } from '../base/vocabulary.ts';

/** Null takes a side away. */
export interface Bounds {
  below?: number | null;
  above?: number | null;
  holdSeconds?: number;
}

/** Changes to the limits of one vital. Those at the top are the CRITICAL ones. */
export interface VitalLimits extends Bounds {
  high?: Bounds | null;
  medium?: Bounds | null;
}

/** By vital. Null takes all its limits away. */
export type LimitTable = Record<string, VitalLimits | null>;

/** The values that a working sensor can give. With `zero: false`, 0 is not one of them. */
export interface Range {
  min?: number;
  max?: number;
  zero?: boolean;
}

export type Ranges = Map<string, Required<Range>>;

export const rangesOf = (ranges: Iterable<[code: string, range: Range]>): Ranges =>
  new Map(
    Array.from(ranges, ([code, { min = -Infinity, max = Infinity, zero = true }]) => [
      code,
      { min, max, zero },
    ]),
  );

export type News2Scale = 'scale1' | 'scale2' | 'off';

export interface ProfileChange {
  extends?: string;
  news2?: News2Scale;
  limits?: LimitTable;
  plausible?: Record<string, Range>;
}

/** What an administrator has set while the line runs. */
export interface LimitChange {
  profile: string;
  vital: string;
  side: 'below' | 'above';
  level: 'MEDIUM' | 'HIGH' | 'CRITICAL';
  /** Null switches it off. */
  value: number | null;
  holdSeconds?: number;
}

export interface AgeBand {
  /** In years. */
  under: number;
  limits: LimitTable;
}

export interface Rules {
  defaultProfile: string;
  childProfile?: string;
  adultAge: number;
  /** Every profile, the built-in ones too, as the changes that make it. */
  profiles: Record<string, ProfileChange>;
  /** Each lies over its profile as the file has it. */
  changes?: LimitChange[];
  /** Changes to the built-in limits by age. The first band that fits applies. */
  children: AgeBand[];
  plausible: Record<string, Range | null>;
  steps: Record<string, number>;
  /** The level of an observation in words, by its code and its text. */
  texts: Record<string, Record<string, Level>>;
  news2High: number;
  news2Medium: number;
  news2Single: number;
  carrySeconds: number;
  sustainSeconds: number;
  loneSeconds: number;
  continuousSeconds: number;
  maxShelfSeconds: number;
  handOverSeconds: number;
  offlineSeconds: number;
  placementSeconds: number;
  noDataGaps: number;
  watchedVitals: string[];
}

export const hasProfile = (rules: Rules, name: string): boolean => Object.hasOwn(rules.profiles, name);
