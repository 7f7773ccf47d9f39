import type { ReactNode } from 'react';
import { type Formats, useFormats } from '../../common/format.ts';
import { defineText } from '../../common/text.ts';
import { useCommonText } from '../../common/words.ts';
import type { FiguresFragment } from '../generated.ts';
import { Facts, Panel } from '../parts/layout.tsx';
import { Table } from '../parts/Table.tsx';

type Figure = Exclude<keyof FiguresFragment, 'wardCode'>;

const useFigureNames = defineText<Record<Figure, string>>({
  alerts: ['Alerts', '警报数'],
  rings: ['Rings', '响铃次数'],
  ringsPerBedDay: ['Rings per bed-day', '每床日响铃'],
  acknowledged: ['Acknowledged', '已确认'],
  medianSecondsToAcknowledge: ['Median time to acknowledge', '确认用时中位数'],
  p90SecondsToAcknowledge: ['90% acknowledged within', '确认用时 P90'],
  escalations: ['Escalations', '升级次数'],
  trueAlarms: ['True alarms', '真实警报'],
  falseAlarms: ['False alarms', '误报'],
  artefacts: ['Artefacts', '伪差'],
  ringShareByRules: ['Rung by the rules', '规则触发占比'],
  analyses: ['Analyses', '分析次数'],
  analyzerSuccessRate: ['Analyzer success', '分析成功率'],
  meanAnalyzerSeconds: ['Mean analyzer time', '平均分析用时'],
});

const useText = defineText({ byWard: ['By ward', '按病区'], noWard: ['No ward', '无病区'] });

const FORMAT_OF: Partial<Record<Figure, 'duration' | 'percent'>> = {
  medianSecondsToAcknowledge: 'duration',
  p90SecondsToAcknowledge: 'duration',
  meanAnalyzerSeconds: 'duration',
  ringShareByRules: 'percent',
  analyzerSuccessRate: 'percent',
};

const TOTALS: Figure[] = [
  'alerts',
  'rings',
  'ringsPerBedDay',
  'medianSecondsToAcknowledge',
  'ringShareByRules',
  'analyses',
  'analyzerSuccessRate',
  'meanAnalyzerSeconds',
];

const BY_WARD: Figure[] = [
  'alerts',
  'rings',
  'ringsPerBedDay',
  'acknowledged',
  'medianSecondsToAcknowledge',
  'p90SecondsToAcknowledge',
  'escalations',
  'trueAlarms',
  'falseAlarms',
  'artefacts',
];

function show(row: FiguresFragment, figure: Figure, format: Formats): string | null {
  const value = row[figure];
  return value === null ? null : format[FORMAT_OF[figure] ?? 'number'](value);
}

export function Totals({ totals }: { totals: FiguresFragment }): ReactNode {
  const names = useFigureNames();
  const format = useFormats();
  return (
    <div className="panel">
      <Facts look="figures" facts={TOTALS.map((figure) => [names[figure], show(totals, figure, format)])} />
    </div>
  );
}

export function Wards({ rows }: { rows: FiguresFragment[] }): ReactNode {
  const t = useText();
  const names = useFigureNames();
  const format = useFormats();
  return (
    <Panel title={t.byWard}>
      <Table
        label={t.byWard}
        rows={rows}
        columns={[
          { heading: useCommonText().ward, cell: ({ wardCode }) => <b>{wardCode ?? t.noWard}</b> },
          ...BY_WARD.map((figure) => ({
            heading: names[figure],
            look: 'number' as const,
            cell: (row: FiguresFragment) => show(row, figure, format),
          })),
        ]}
      />
    </Panel>
  );
}
