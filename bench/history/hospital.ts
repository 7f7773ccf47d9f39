// The year that the history benchmark invents. Everything follows from the bed and the time, so each table
// can be written on its own, in the order in which a running server would have written it.
import { days, hours } from '../../src/base/clock.ts';

export const ANALYSES_PER_BED_DAY = 137;
export const ANALYSIS_GAP = Math.floor(days(1) / ANALYSES_PER_BED_DAY);

export interface Year {
  from: number;
  to: number;
}

export interface Bed {
  index: number;
  line: 'ICU' | 'ANES';
  wardCode: string;
  roomId: string;
  bedNo: string;
  stayLength: number;
}

export interface Stay {
  id: string;
  patientKey: string;
  name: string;
  startedAt: number;
  endedAt: number;
}

/** Eight wards of twenty beds, where patients stay for days, and forty theatres, where they stay for hours. */
export const BEDS: Bed[] = Array.from({ length: 200 }, (_, index) =>
  index < 160
    ? {
        index,
        line: 'ICU',
        wardCode: `W${1 + Math.floor(index / 20)}`,
        roomId: `R${Math.floor(index / 4)}`,
        bedNo: String(1 + (index % 20)),
        stayLength: hours(48 + index),
      }
    : { index, line: 'ANES', wardCode: 'OR', roomId: `OR${index - 159}`, bedNo: '1', stayLength: hours(6) },
);

/** From 0 to 1, and always the same for the same two numbers. */
export function chance(a: number, b: number): number {
  let mixed = Math.imul(a ^ Math.imul(b + 1, 0x9e3779b1), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35);
  return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
}

const hex = (value: number, digits: number): string => value.toString(16).padStart(digits, '0');

/** Shaped and ordered like a UUID of version 7. `kind` keeps the tables' ids apart. */
export function idAt(time: number, bed: Bed, kind: number): string {
  const stamp = hex(time, 12);
  return `${stamp.slice(0, 8)}-${stamp.slice(8)}-7${hex(bed.index, 3)}-8${hex(kind, 3)}-${stamp}`;
}

export function stayAt(year: Year, bed: Bed, time: number): Stay {
  const number = Math.floor((time - year.from) / bed.stayLength);
  const startedAt = year.from + number * bed.stayLength;
  const patientKey = `P${Math.floor(chance(bed.index, number) * 900 + 100)}-${bed.index}-${number}`;
  return {
    id: idAt(startedAt, bed, 0),
    patientKey,
    name: `Patient ${patientKey}`,
    startedAt,
    endedAt: startedAt + bed.stayLength,
  };
}

/** Each bed in turn, once every `gap`. */
export function* rounds(from: number, to: number, gap: number): Generator<[Bed, number]> {
  for (let start = from; start + gap <= to; start += gap) {
    for (const bed of BEDS) yield [bed, start + Math.floor((gap * bed.index) / BEDS.length)];
  }
}

export const vitalsAt = (bed: Bed, time: number): Record<string, number> => {
  const drift = Math.floor(chance(bed.index, time) * 20);
  return { hr: 70 + drift, spo2: 95 + (drift % 5), rr: 12 + (drift % 8), sbp: 110 + drift, dbp: 60 + drift };
};
