import type { ReactNode } from 'react';
import type { Alert } from '../../../src/client/index.ts';
import { useFormats } from '../common/format.ts';
import { defineText, phraseFor } from '../common/text.ts';
import { plottable, scaleOf } from '../common/vitals.ts';
import { useVitalNames } from '../common/words.ts';
import { useClock } from './clock.ts';
import { type Point, Sparkline } from './Sparkline.tsx';
import { TREND_SECONDS, useTrends } from './trends.ts';

/** An older value is shown with its age, so that nobody takes it for the present one. */
const FRESH_MS = 5 * 60_000;

const useText = defineText({ ago: [(age: string) => `${age} ago`, (age: string) => `${age}前`] });

export function Vitals({ alert, most }: { alert: Alert; most?: number }): ReactNode {
  const trends = useTrends(alert);
  const codes = plottable([...trends.keys()]).filter((code) => trends.get(code)!.length > 0);
  if (codes.length === 0) return null;

  const isFinding = (code: string): boolean =>
    alert.findings.some((each) => each.code.startsWith(`${code.toUpperCase()}_`));
  // A vital that is a finding always gets a place. All keep their usual order.
  const shown = codes.toSorted((a, b) => Number(isFinding(b)) - Number(isFinding(a))).slice(0, most);
  const times = shown.flatMap((code) => trends.get(code)!.map(([time]) => time));
  const to = Math.max(...times);
  const from = Math.max(Math.min(...times), to - TREND_SECONDS * 1000);

  return (
    <dl className="vitals">
      {codes
        .filter((code) => shown.includes(code))
        .map((code) => (
          <Vital
            key={code}
            code={code}
            points={trends.get(code)!}
            from={from}
            to={to}
            isFinding={isFinding(code)}
          />
        ))}
    </dl>
  );
}

interface VitalProps {
  code: string;
  points: Point[];
  from: number;
  to: number;
  isFinding: boolean;
}

function Vital({ code, points, from, to, isFinding }: VitalProps): ReactNode {
  const t = useText();
  const format = useFormats();
  const [time, value] = points.at(-1)!;
  const { unit, leastSpan } = scaleOf(code);
  const age = useClock((now) => now - time > FRESH_MS && format.duration((now - time) / 1000));
  return (
    <div data-finding={isFinding || undefined} data-stale={age ? true : undefined}>
      <dt className="caption">
        {phraseFor(useVitalNames(), code)} <small>{unit}</small>
      </dt>
      <dd>
        <b>{format.number(value >= 100 || unit === 'mmHg' || unit === '/min' ? Math.round(value) : value)}</b>
        {age ? (
          <p className="caption age">{t.ago(age)}</p>
        ) : (
          <Sparkline points={points} from={from} to={to} leastSpan={leastSpan} />
        )}
      </dd>
    </div>
  );
}
