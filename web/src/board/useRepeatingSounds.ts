import { useEffect } from 'react';
import type { TerminalState } from '../../../src/client/index.ts';
import { play, type Sound } from './speaker.ts';

function useRepeat(sound: Sound, everySeconds: number, active: boolean): void {
  useEffect(() => {
    if (!active) return undefined;
    const timer = setInterval(() => play([sound]), everySeconds * 1000);
    return () => clearInterval(timer);
  }, [sound, everySeconds, active]);
}

/** A serious alert keeps sounding until someone answers it, and a fault until it ends. */
export function useRepeatingSounds({ alerts, connection }: TerminalState, fault: boolean): void {
  // Offline, nobody could acknowledge, and somebody may have done so elsewhere.
  const unanswered = alerts.find(
    (alert) => connection === 'live' && alert.state === 'OPEN' && alert.ringSeq !== null,
  );
  useRepeat('CRITICAL', 10, unanswered?.level === 'CRITICAL');
  useRepeat('HIGH', 30, unanswered?.level === 'HIGH');
  useRepeat('FAULT', 60, fault);
  useEffect(() => {
    if (fault) play(['FAULT']);
  }, [fault]);
}
