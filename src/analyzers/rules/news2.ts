// National Early Warning Score (NEWS) 2, Royal College of Physicians, London, 2017.
import type { VitalValues } from '../../base/vocabulary.ts';

/** A value scores the points of the first band whose top it does not pass. */
type Bands = readonly (readonly [top: number, points: number])[];

// prettier-ignore
const BANDS = {
  rr: [[8, 3], [11, 1], [20, 0], [24, 2], [Infinity, 3]],
  spo2: [[91, 3], [93, 2], [95, 1], [Infinity, 0]],
  oxygen: [[0, 0], [Infinity, 2]],
  sbp: [[90, 3], [100, 2], [110, 1], [219, 0], [Infinity, 3]],
  hr: [[40, 3], [50, 1], [90, 0], [110, 1], [130, 2], [Infinity, 3]],
  consciousness: [[0, 0], [Infinity, 3]],
  temp: [[35, 3], [36, 1], [38, 0], [39, 1], [Infinity, 2]],
} satisfies Record<string, Bands>;
// prettier-ignore
const SPO2_SCALE_2 = {
  air: [[83, 3], [85, 2], [87, 1], [Infinity, 0]],
  oxygen: [[83, 3], [85, 2], [87, 1], [92, 0], [94, 1], [96, 2], [Infinity, 3]],
} satisfies Record<string, Bands>;

export const NEWS2_VITALS: string[] = Object.keys(BANDS);

/** The measured parameters. Oxygen and consciousness are observed, so only their newest value counts. */
export const NEWS2_SMOOTHED = ['rr', 'spo2', 'sbp', 'hr', 'pulse', 'temp'];

export type Side = 'LOW' | 'HIGH';

export interface Parameter {
  code: string;
  value: number;
  points: number;
  side: Side;
}

function roundHalfUp(code: string, value: number): number {
  // Half a litre of oxygen is still oxygen.
  if (code === 'oxygen') return value;
  const scale = code === 'temp' ? 10 : 1;
  // In binary, 38.05 lies just below the half.
  return Math.round(value * scale + 1e-9) / scale;
}

/** The points of each parameter that is present. */
export function scoreNews2(values: VitalValues, scale: 'scale1' | 'scale2'): Parameter[] {
  const parameters: Parameter[] = [];
  for (const [code, usual] of Object.entries<Bands>(BANDS)) {
    const raw = values[code];
    if (raw === undefined) continue;
    const value = roundHalfUp(code, raw);
    const onScale2 = code === 'spo2' && scale === 'scale2';
    const bands: Bands = onScale2 ? SPO2_SCALE_2[values.oxygen ? 'oxygen' : 'air'] : usual;
    const index = bands.findIndex(([top]) => value <= top);
    const side = index < bands.findIndex(([, points]) => points === 0) ? 'LOW' : 'HIGH';
    parameters.push({ code, value, points: bands[index]?.[1] ?? 0, side });
  }
  return parameters;
}

export const totalOf = (parameters: Parameter[]): number =>
  parameters.reduce((sum, { points }) => sum + points, 0);
