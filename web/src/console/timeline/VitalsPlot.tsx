import { scaleLinear, scaleTime } from 'd3-scale';
import type { ReactNode } from 'react';
import { dotted, useFormats } from '../../common/format.ts';
import { defineText, phraseFor } from '../../common/text.ts';
import { plottable, scaleOf } from '../../common/vitals.ts';
import { useEventNames, useLevelNames, useVitalNames } from '../../common/words.ts';
import type { StayFragment } from '../generated.ts';
import { useWidth } from '../parts/useWidth.ts';

const useText = defineText({
  title: ['Vitals over time, with each ring', '生命体征趋势及每次响铃'],
  legend: [
    '● a ring, in its level’s colour    × a rejected value',
    '● 响铃（颜色表示级别）    × 被剔除的数值',
  ],
});

const ROW = { height: 50, gap: 6 };
const MARGIN = { top: 22, right: 20, bottom: 24, left: 130 };
const MOST_VITALS = 6;
type Values = Record<string, number> | null;

/** One strip for each vital, on a shared time axis. */
export function VitalsPlot({ stay: { readings, notices } }: { stay: StayFragment }): ReactNode {
  const t = useText();
  const [names, events, levels] = [useVitalNames(), useEventNames(), useLevelNames()];
  const format = useFormats();
  const [ref, width] = useWidth();
  const rows = readings.map(({ time, values, rejected }) => ({
    at: Date.parse(time),
    values: values as Values,
    rejected: rejected as Values,
  }));
  const rings = notices
    .map(({ notice }) => ({ ...notice, at: Date.parse(notice.createdAt) }))
    .filter((notice) => notice.rings);
  const codes = plottable([
    ...new Set(rows.flatMap(({ values, rejected }) => Object.keys({ ...values, ...rejected }))),
  ]).slice(0, MOST_VITALS);
  const times = [...rows, ...rings].map(({ at }) => at).sort((a, b) => a - b);
  const x = scaleTime([times[0]!, times.at(-1)!], [MARGIN.left, width - MARGIN.right]);
  const bottom = MARGIN.top + codes.length * (ROW.height + ROW.gap);

  return (
    <figure ref={ref} className="plot">
      <svg width={width} height={bottom + MARGIN.bottom} role="img" aria-label={t.title}>
        {codes.map((code, index) => {
          const points = rows.flatMap(({ at, values }) =>
            values?.[code] === undefined ? [] : [[at, values[code]] as const],
          );
          const sorted = points.map(([, value]) => value).sort((a, b) => a - b);
          const [low = 0, high = 0] = [sorted[0], sorted.at(-1)];
          const spare = Math.max(0, scaleOf(code).leastSpan - (high - low)) / 2;
          const y = scaleLinear([low - spare, high + spare], [ROW.height - 8, 8]);
          return (
            <g key={code} transform={`translate(0 ${MARGIN.top + index * (ROW.height + ROW.gap)})`}>
              <rect
                className="strip"
                x={MARGIN.left}
                width={Math.max(0, width - MARGIN.left - MARGIN.right)}
                height={ROW.height}
                rx={4}
              />
              <text className="name" y={ROW.height / 2} dy="0.35em">
                {phraseFor(names, code)}
              </text>
              {(y(low) - y(high) > 14 ? [low, high] : sorted.slice(-1)).map((value) => (
                <text key={value} x={MARGIN.left - 8} y={y(value)} dy="0.35em" textAnchor="end">
                  {format.number(value)}
                </text>
              ))}
              {points.length > 0 && (
                <path
                  className="line"
                  d={`M${points.map(([at, value]) => `${x(at).toFixed(1)},${y(value).toFixed(1)}`).join('L')}h0`}
                />
              )}
              <path
                className="rejected"
                d={rows
                  .map(({ at, rejected }) =>
                    rejected?.[code] === undefined ? '' : `M${x(at) - 4},${ROW.height - 12}l8,8m0,-8l-8,8`,
                  )
                  .join('')}
              />
            </g>
          );
        })}
        {rings.map(({ id, at, level, event }) => (
          <g key={id} className="ring" data-level={level} transform={`translate(${x(at)} 0)`}>
            <title>{dotted(format.moment(at), levels[level], events[event])}</title>
            <line y1={8} y2={bottom - ROW.gap} />
            <circle cy={8} r={6} />
          </g>
        ))}
        {x
          .ticks(Math.max(2, width / 180))
          .filter((tick) => tick.getSeconds() === 0)
          .map((tick) => (
            <text key={Number(tick)} x={x(tick)} y={bottom + 10} textAnchor="middle">
              {format.time(tick)}
            </text>
          ))}
      </svg>
      <figcaption className="legend">{t.legend}</figcaption>
    </figure>
  );
}
