/** What is left of five seconds, once a reading has been taken, fetched and judged. */
export const REFRESH_MS = 2500;
