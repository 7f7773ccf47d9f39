/** Every decision and every stored time comes from here, so that tests can move it. */
export interface Clock {
  now(): number;
}

export const systemClock: Clock = { now: Date.now };

export const seconds = (count: number): number => Math.round(count * 1000);
export const minutes = (count: number): number => seconds(count * 60);
export const hours = (count: number): number => minutes(count * 60);
export const days = (count: number): number => hours(count * 24);

const MOST_SPELT = 4000;
const spelt = new Map<number, string>();

/** The vitals of one reading share their time, and every board of a ward asks for the same ones. */
export function isoTime(time: number): string {
  if (spelt.size >= MOST_SPELT) spelt.clear();
  let text = spelt.get(time);
  if (text === undefined) spelt.set(time, (text = new Date(time).toISOString()));
  return text;
}
