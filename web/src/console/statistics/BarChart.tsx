import { scaleBand, scaleLinear } from 'd3-scale';
import type { ReactNode } from 'react';
import { useFormats } from '../../common/format.ts';
import { useWidth } from '../parts/useWidth.ts';

const HEIGHT = 220;
const MARGIN = { top: 10, right: 12, bottom: 26, left: 56 };
const LABEL_WIDTH = 70;
const WIDEST_BAR = 44;

export interface Series {
  name: string;
  colour: string;
  /** One for each label. */
  values: number[];
}

interface Props {
  title: string;
  labels: string[];
  /** Stacked, the first at the bottom. */
  series: Series[];
}

export function BarChart({ title, labels, series }: Props): ReactNode {
  const format = useFormats().number;
  const [ref, width] = useWidth();
  const heightOf = (index: number, count: number): number =>
    series.slice(0, count).reduce((sum, { values }) => sum + values[index]!, 0);
  const x = scaleBand(labels.keys(), [MARGIN.left, width - MARGIN.right]).padding(0.25);
  const tallest = Math.max(4, ...labels.map((_, index) => heightOf(index, series.length)));
  const y = scaleLinear([0, tallest], [HEIGHT - MARGIN.bottom, MARGIN.top]).nice(4);
  const barWidth = Math.min(x.bandwidth(), WIDEST_BAR);
  const labelEvery = Math.ceil(LABEL_WIDTH / x.step());

  return (
    <figure ref={ref} className="plot">
      <svg width={width} height={HEIGHT} role="img" aria-label={title}>
        {y.ticks(4).map((tick) => (
          <g key={tick} transform={`translate(0 ${y(tick)})`}>
            <line className="grid" x1={MARGIN.left} x2={width - MARGIN.right} />
            <text x={MARGIN.left - 8} dy="0.35em" textAnchor="end">
              {format(tick)}
            </text>
          </g>
        ))}
        {labels.map((label, index) => (
          <g key={index} transform={`translate(${x(index)! + x.bandwidth() / 2} 0)`}>
            {series.map(({ name, colour, values }, layer) => {
              const [bottom, top] = [y(heightOf(index, layer)), y(heightOf(index, layer + 1))];
              return (
                <rect
                  key={name}
                  x={-barWidth / 2}
                  y={top}
                  width={barWidth}
                  height={bottom - top}
                  fill={colour}
                >
                  <title>{`${label} · ${name}: ${format(values[index]!)}`}</title>
                </rect>
              );
            })}
            {index % labelEvery === 0 && (
              <text y={HEIGHT - 6} textAnchor="middle">
                {label}
              </text>
            )}
          </g>
        ))}
      </svg>
      <figcaption className="legend">
        {series.map(({ name, colour }) => (
          <span key={name}>
            <i style={{ background: colour }} />
            {name}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}
