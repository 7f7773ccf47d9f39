import type { ReactNode } from 'react';
import { dotted, useFormats } from '../../common/format.ts';
import { Loaded } from '../../common/States.tsx';
import { defineText } from '../../common/text.ts';
import { useRead } from '../api.ts';
import { StageLogDocument } from '../generated.ts';
import { Table } from '../parts/Table.tsx';
import { useConsoleText } from '../words.ts';

export const useStageText = defineText({
  log: ['Stage log', '阶段日志'],
  stage: ['Stage', '阶段'],
  took: ['Took', '耗时'],
});

export function StageLog({ id }: { id: string }): ReactNode {
  const t = useStageText();
  const words = useConsoleText();
  const format = useFormats();
  return (
    <Loaded query={useRead(StageLogDocument, { id })}>
      {({ pipeline }) => (
        <Table
          label={t.log}
          rows={pipeline?.log ?? []}
          columns={[
            { heading: words.time, look: 'fit', cell: ({ at }) => format.moment(at) },
            { heading: t.stage, look: 'fit', cell: ({ stage }) => <code>{stage}</code> },
            {
              heading: t.took,
              look: 'number',
              cell: ({ durationMs }) => (durationMs === null ? null : `${format.number(durationMs)} ms`),
            },
            {
              heading: words.details,
              look: 'prose',
              cell: ({ detail, actor }) => dotted(actor, detail) || null,
            },
          ]}
        />
      )}
    </Loaded>
  );
}
