import { useCallback, useLayoutEffect, useRef } from 'react';
import type { Alert } from '../../../src/client/index.ts';

/** About the time between deciding to tap and touching the screen, and longer than a double tap. */
const REACTION_MS = 600;

/**
 * Returns a test of whether an alert has held its place long enough for a tap to be meant for it. One that
 * has just slid under a finger has not, and acknowledging it would silence an alert that nobody has read.
 */
export function useSteadyPlaces(alerts: readonly Alert[]): (alertId: string) => boolean {
  const places = useRef<{ alertId: string; takenAt: number }[]>([]);
  useLayoutEffect(() => {
    places.current = alerts.map(({ alertId }, index) => {
      const before = places.current[index];
      if (before?.alertId === alertId) return before;
      return { alertId, takenAt: before ? performance.now() : -Infinity };
    });
  }, [alerts]);

  return useCallback(
    (id) =>
      !places.current.some(
        ({ alertId, takenAt }) => alertId === id && performance.now() - takenAt < REACTION_MS,
      ),
    [],
  );
}
