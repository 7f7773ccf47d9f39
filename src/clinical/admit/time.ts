// Whether a sample is current, and where it lies on the stay's clock. Decided here and nowhere else.
import { minutes, seconds } from '../../base/clock.ts';
import type { Rules } from '../rules.ts';
import { isContinuous, type Signal, type Signals } from './signals.ts';

/** Any two clocks differ a little. */
const AHEAD = seconds(5);
/** What polling and batching can explain. */
const SLACK = minutes(1);
/** How long late samples must keep time with the clock to show that theirs was set back. */
const PROOF = seconds(5);

/** A backlog comes faster than time passes, and a straggler comes alone. A clock that is behind keeps time. */
function keepsTime(signals: Signals, code: string, time: number, at: number): boolean {
  signals.late ??= {};
  const first = signals.late[code];
  const waited = first ? at - first.at : Infinity;
  if (waited >= 0 && waited < PROOF) return false;
  signals.late[code] = { time, at };
  return first !== undefined && Math.abs(time - first.time - waited) <= waited / 2;
}

/** A cuff need not prove again what the monitor's faster vitals have shown. */
function isOnStayClock({ newestAt, heardAt }: Signals, step: number, time: number, at: number): boolean {
  const isAlongside = Math.abs(time - (newestAt ?? Infinity)) <= SLACK && at - (heardAt ?? 0) <= SLACK;
  return isAlongside && (step >= 0 || step < -2 * SLACK);
}

const isPresent = (signal: Signal | undefined, time: number, at: number): boolean =>
  time <= at + AHEAD && time >= Math.min(at, signal?.heardAt ?? at) - SLACK;

function forgetLate(signals: Signals, code: string): void {
  if (!signals.late?.[code]) return;
  delete signals.late[code];
  if (Object.keys(signals.late).length === 0) signals.late = null;
}

/** The skew to take off a sample of this time, or null if it is late. */
export function skewFor(
  signals: Signals,
  signal: Signal | undefined,
  code: string,
  time: number,
  at: number,
  rules: Rules,
): number | null {
  const skew = signal?.skew ?? 0;
  const step = signal ? time - signal.time : Infinity;
  const waited = signal ? at - signal.heardAt : 0;

  let stepped: boolean;
  if (step >= 0 && at - (time - skew) < seconds(rules.carrySeconds)) {
    stepped = time - skew > at + AHEAD && step > waited + SLACK;
  } else {
    // A sample from the future would otherwise hide all that come before the clock reaches it.
    const wasHidden =
      isPresent(signal, time, at) && (signal?.time ?? 0) > at + AHEAD && !signals.late?.[code];
    const isOverdue = Math.abs(waited) >= (signal?.pace ?? 0) / 2;
    if (
      !wasHidden &&
      !isOnStayClock(signals, step, time, at) &&
      !(keepsTime(signals, code, time, at) && isOverdue)
    )
      return null;
    stepped = true;
  }
  forgetLate(signals, code);
  if (stepped)
    return time - Math.max(isPresent(signal, time, at) ? time : at, signal ? signal.time - skew + 1 : 0);
  // A monitor whose clock is behind another's joins it, so that the stay's clock never waits for one.
  const trails = signal && time - skew < signals.clock - SLACK && isContinuous(signal, rules);
  return trails ? time - signals.clock : skew;
}
