const FIRST_WAIT_MS = 500;

/** Doubles up to a ceiling. The jitter keeps a hospital's terminals from returning all at once. */
export const backoffMs = (failures: number, ceilingMs: number): number =>
  Math.min(ceilingMs, FIRST_WAIT_MS * 2 ** failures) * (0.5 + Math.random() / 2);

/** Resolves after the time, or as soon as the signal aborts. */
export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', finish);
      resolve();
    };
    const timer = setTimeout(finish, ms);
    signal.addEventListener('abort', finish);
  });
}
