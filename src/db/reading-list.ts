// Readings as one flat list of numbers. As objects they take three times the memory, and their JSON four times the
// text, and a line holds a minute of everyone's.
import type { Reading, VitalValues } from '../base/vocabulary.ts';
import { pack, unpack } from './packed.ts';

export interface ReceivedReading extends Reading {
  receivedAt: number;
}

export interface FlatReadings {
  /** Each list of vitals that some reading has. */
  layouts: string[][];
  /** For each reading: its layout, how much later than the one before it is dated and arrived, and its values. */
  numbers: number[];
  /** By the reading's index. */
  texts?: Record<number, Reading['texts']>;
}

export class ReadingList implements Iterable<ReceivedReading> {
  readonly flat: FlatReadings = { layouts: [], numbers: [] };
  length = 0;
  #layoutIds: Map<string, number> | undefined;
  #layout = 0;
  #time = 0;
  #receivedAt = 0;

  static of(readings: Iterable<Reading & { receivedAt?: number }>): ReadingList {
    const list = new ReadingList();
    for (const reading of readings) list.push(reading, reading.receivedAt ?? 0);
    return list;
  }

  push({ time, values, texts }: Reading, receivedAt: number): void {
    const { layouts, numbers } = this.flat;
    const usual = layouts[this.#layout];
    const start = numbers.length;
    numbers.push(this.#layout, time - this.#time, receivedAt - this.#receivedAt);
    let [count, isUsual] = [0, true];
    for (const code in values) {
      isUsual &&= usual?.[count++] === code;
      numbers.push(values[code] as number);
    }
    if (!isUsual || count !== usual?.length) numbers[start] = this.#layout = this.#layoutOf(values);
    if (texts) (this.flat.texts ??= {})[this.length] = texts;
    this.#time = time;
    this.#receivedAt = receivedAt;
    this.length++;
  }

  /** When the first of them arrived that is dated `from` or later. */
  firstArrival(from: number): number | undefined {
    const { layouts, numbers } = this.flat;
    for (let at = 0, time = 0, receivedAt = 0; at < numbers.length; at += 3 + layouts[numbers[at]!]!.length) {
      time += numbers[at + 1]!;
      receivedAt += numbers[at + 2]!;
      if (time >= from) return receivedAt;
    }
  }

  [Symbol.iterator](): Iterator<ReceivedReading> {
    return readingsOf(this.flat).values();
  }

  #layoutOf(values: VitalValues): number {
    const codes = Object.keys(values);
    this.#layoutIds ??= new Map();
    return this.#layoutIds.getOrInsertComputed(
      JSON.stringify(codes),
      () => this.flat.layouts.push(codes) - 1,
    );
  }
}

export function unflatten<Made>(
  { layouts, numbers, texts }: FlatReadings,
  make: (
    time: number,
    values: VitalValues,
    texts: Reading['texts'],
    receivedAt: number,
    index: number,
  ) => Made,
): Made[] {
  // A copy of one of these has room for all its values at once. An empty object would grow with each.
  const blanks = layouts.map((codes) => Object.fromEntries(codes.map((code) => [code, 0])));
  const made: Made[] = [];
  for (let at = 0, time = 0, receivedAt = 0; at < numbers.length;) {
    const layout = numbers[at++] as number;
    time += numbers[at++] as number;
    receivedAt += numbers[at++] as number;
    const values = { ...blanks[layout] };
    for (const code of layouts[layout] as string[]) values[code] = numbers[at++] as number;
    made.push(make(time, values, texts?.[made.length], receivedAt, made.length));
  }
  return made;
}

const readingsOf = (flat: FlatReadings): ReceivedReading[] =>
  unflatten(flat, (time, values, texts, receivedAt) =>
    texts ? { time, values, texts, receivedAt } : { time, values, receivedAt },
  );

/** The body of a chunk. */
export const packReadings = (readings: Iterable<ReceivedReading>): Buffer =>
  pack(ReadingList.of(readings).flat);

export const unpackReadings = (body: Uint8Array): ReceivedReading[] => readingsOf(unpack<FlatReadings>(body));
