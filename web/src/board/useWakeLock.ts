import { useEffect } from 'react';

/** Asks the screen to stay on. Browsers allow that only over HTTPS, and drop it whenever the page is hidden. */
export function useWakeLock(): void {
  useEffect(() => {
    let lock: Promise<WakeLockSentinel | null> | undefined;
    const hold = (): void => {
      if (!document.hidden && 'wakeLock' in navigator) lock = navigator.wakeLock.request().catch(() => null);
    };
    hold();
    document.addEventListener('visibilitychange', hold);
    return () => {
      document.removeEventListener('visibilitychange', hold);
      void lock?.then((held) => held?.release());
    };
  }, []);
}
