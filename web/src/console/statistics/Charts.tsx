import type { ReactNode } from 'react';
import { useFormats } from '../../common/format.ts';
import { defineText } from '../../common/text.ts';
import { useLevelNames } from '../../common/words.ts';
import type { StatisticsQuery } from '../generated.ts';
import { Panel } from '../parts/layout.tsx';
import { BarChart } from './BarChart.tsx';

const STEP_MS = { HOUR: 3_600_000, DAY: 86_400_000 };

const useText = defineText({
  rings: ['Rings by level', '各级别响铃次数'],
  waits: ['Time to acknowledge', '确认用时'],
  median: ['Median, in seconds', '中位数（秒）'],
});

export interface Range {
  from: number;
  to: number;
  unit: 'HOUR' | 'DAY';
}

export function Charts({
  byLevel,
  byPeriod,
  range: { from, to, unit },
}: StatisticsQuery & { range: Range }): ReactNode {
  const t = useText();
  const levels = useLevelNames();
  const format = useFormats();
  const [known] = byPeriod;
  if (!known) return null;

  // A quiet period has no row but needs its place. Places are counted from the first period's true start,
  // and rounded, because a day is not always 24 hours long.
  const step = STEP_MS[unit];
  const anchor = Math.min(...byPeriod.map(({ period }) => Date.parse(period!)));
  const start = anchor - Math.max(0, Math.round((anchor - from) / step)) * step;
  const placeOf = (period: string | null): number => Math.round((Date.parse(period!) - start) / step);
  const places = Math.max(
    Math.round((to - start) / step),
    ...byPeriod.map(({ period }) => placeOf(period) + 1),
  );
  const labelOf = format.period(unit, known.timeZone!);
  const labels = Array.from({ length: places }, (_, place) =>
    labelOf(start + (place + (unit === 'DAY' ? 0.5 : 0)) * step),
  );

  function spread<Row extends { period: string | null }>(
    rows: Row[],
    valueOf: (row: Row) => number | null,
  ): number[] {
    const values = labels.map(() => 0);
    for (const row of rows) values[placeOf(row.period)] = valueOf(row) ?? 0;
    return values;
  }

  const rings = (['CRITICAL', 'HIGH', 'MEDIUM', 'LOW'] as const).map((level) => ({
    name: levels[level],
    colour: `var(--${level.toLowerCase()})`,
    values: spread(
      byLevel.filter((row) => row.level === level),
      (row) => row.rings,
    ),
  }));
  const waits = {
    name: t.median,
    colour: 'var(--accent)',
    values: spread(byPeriod, (row) => row.medianSecondsToAcknowledge),
  };

  return (
    <div className="columns">
      <Panel title={t.rings}>
        <BarChart title={t.rings} labels={labels} series={rings} />
      </Panel>
      <Panel title={t.waits}>
        <BarChart title={t.waits} labels={labels} series={[waits]} />
      </Panel>
    </div>
  );
}
