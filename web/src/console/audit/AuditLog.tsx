import { type ReactNode, useState } from 'react';
import { dotted, useFormats } from '../../common/format.ts';
import { Field, Select } from '../../common/Form.tsx';
import { defineText } from '../../common/text.ts';
import { useCommonText } from '../../common/words.ts';
import { usePages } from '../api.ts';
import { AuditLogDocument, type AuditLogQueryVariables } from '../generated.ts';
import { useMe } from '../me.tsx';
import { instantOf, SearchForm, TimeField } from '../parts/SearchForm.tsx';
import { View } from '../parts/layout.tsx';
import { PagedTable } from '../parts/Table.tsx';
import { useConsoleText, useRoleNames, useViewNames } from '../words.ts';

const useText = defineText({
  lead: [
    'Who changed what and why, and who looked at which patients.',
    '谁在何时因何做了更改，以及谁查看了哪些患者。',
  ],
  kind: ['Kind', '类型'],
  changes: ['Changes', '更改'],
  reads: ['Reads', '查看'],
  who: ['Who', '操作者'],
  action: ['Action', '动作'],
  about: ['About', '对象'],
  empty: ['No entry matches.', '没有符合条件的记录。'],
});

/** `reason: too slow · changes: {…}`, without the empty parts. */
const describe = (detail: unknown): string =>
  dotted(
    ...Object.entries(detail ?? {}).map(
      ([name, value]) =>
        value !== null && `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`,
    ),
  );

export function AuditLog(): ReactNode {
  const t = useText();
  const words = useConsoleText();
  const common = useCommonText();
  const roles = useRoleNames();
  const title = useViewNames().audit;
  const format = useFormats();
  const { lines } = useMe();
  const [filter, setFilter] = useState<AuditLogQueryVariables>({ kind: 'CHANGE' });
  const pages = usePages(AuditLogDocument, filter);

  return (
    <View title={title} lead={t.lead}>
      <SearchForm
        onSearch={({ from, to, ...rest }) => setFilter({ ...rest, from: instantOf(from), to: instantOf(to) })}
      >
        <Select
          label={t.kind}
          name="kind"
          options={[
            ['CHANGE', t.changes],
            ['READ', t.reads],
            ['', words.all],
          ]}
        />
        <Select
          label={common.line}
          name="productLine"
          options={[['', words.all], ...lines.map((line) => [line, line] as const)]}
        />
        <Field label={t.action} name="action" />
        <Field label={words.patientKey} name="patientKey" />
        <TimeField label={words.from} name="from" />
        <TimeField label={words.to} name="to" />
      </SearchForm>
      <div className="panel stack">
        <PagedTable
          label={title}
          pages={pages}
          empty={t.empty}
          columns={[
            { heading: words.time, look: 'fit', cell: ({ at }) => format.moment(at) },
            {
              heading: t.who,
              cell: ({ actorName, role }) => (
                <>
                  <b>{actorName}</b> <span className="caption">{role && roles[role]}</span>
                </>
              ),
            },
            { heading: t.action, look: 'fit', cell: ({ action }) => <code>{action}</code> },
            {
              heading: t.about,
              cell: ({ productLine, patientKey }) => dotted(productLine, patientKey) || null,
            },
            {
              heading: words.details,
              look: 'prose',
              cell: ({ detail, subject }) => (
                <>
                  {describe(detail)}
                  {subject && <code className="id">{subject}</code>}
                </>
              ),
            },
          ]}
        />
      </div>
    </View>
  );
}
