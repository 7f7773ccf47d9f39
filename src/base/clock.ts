/** Every decision and every stored time comes from here, so that tests can move it. */
export interface Clock {
  now(): number;
}

export const systemClock: Clock = { now: Date.now };

export const seconds = (count: number): number => Math.round(count * 1000);
export const minutes = (count: number): number => seconds(count * 60);
export const hours = (count: number): number => minutes(count * 60);
export const days = (count: number): number => hours(count * 24);

let last = { time: NaN, text: '' };

/** The vitals of one reading share their time, so the last answer is often the next. */
export function isoTime(time: number): string {
  if (time !== last.time) last = { time, text: new Date(time).toISOString() };
  return last.text;
}
