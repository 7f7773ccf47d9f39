/** Every decision and every stored time comes from here, so that tests can move it. */
export interface Clock {
  now(): number;
}

export const systemClock: Clock = { now: Date.now };

export const seconds = (count: number): number => Math.round(count * 1000);
export const minutes = (count: number): number => seconds(count * 60);
export const hours = (count: number): number => minutes(count * 60);
export const days = (count: number): number => hours(count * 24);

export const isoTime = (time: number): string => new Date(time).toISOString();
