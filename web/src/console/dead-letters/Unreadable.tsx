// Messages that never became work.
import { type ReactNode, useState } from 'react';
import { useFormats } from '../../common/format.ts';
import { defineText } from '../../common/text.ts';
import { useCommonText } from '../../common/words.ts';
import { LIVE, usePages, useRead, useWrite } from '../api.ts';
import {
  BrokenMessagesDocument,
  DiscardDocument,
  RejectedAlarmsDocument,
  ResubmitDocument,
} from '../generated.ts';
import { Panel } from '../parts/layout.tsx';
import { ReasonDialog } from '../parts/ReasonDialog.tsx';
import { PagedTable, Table, Unseen } from '../parts/Table.tsx';
import { useConsoleText } from '../words.ts';

const useText = defineText({
  broken: ['Queue messages that could not be read', '无法读取的队列消息'],
  message: ['Message', '消息'],
  rejected: ['Rejected alarms', '被拒收的报警'],
  none: ['No alarm has been rejected.', '没有被拒收的报警。'],
  resubmit: ['Correct and resubmit', '更正并重新提交'],
  resubmitNote: [
    'It is taken in as if the device had sent it like this.',
    '将按更正后的内容接收，如同设备直接发送。',
  ],
  discard: ['Discard', '丢弃'],
  discardNote: ['It rings nowhere, and stays on record.', '该报警不会响铃，仅保留记录。'],
});

const textOf = (base64: string): string =>
  new TextDecoder().decode(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));

export function BrokenMessages({ line }: { line: string }): ReactNode {
  const t = useText();
  const words = useConsoleText();
  const common = useCommonText();
  const format = useFormats();
  const messages =
    useRead(BrokenMessagesDocument, { productLine: line }, LIVE).data?.brokenMessages.nodes ?? [];
  if (messages.length === 0) return null;
  return (
    <Panel title={t.broken}>
      <Table
        label={t.broken}
        rows={messages}
        columns={[
          { heading: words.time, look: 'fit', cell: ({ at }) => format.moment(at) },
          { heading: common.reason, cell: ({ reason }) => reason },
          {
            heading: t.message,
            look: 'prose',
            cell: ({ base64 }) => <code>{textOf(base64).slice(0, 300)}</code>,
          },
        ]}
      />
    </Panel>
  );
}

export function RejectedAlarms(): ReactNode {
  const t = useText();
  const words = useConsoleText();
  const common = useCommonText();
  const format = useFormats();
  const write = useWrite();
  const [pending, setPending] = useState<{ action: 'resubmit' | 'discard'; id: string; text: string } | null>(
    null,
  );
  return (
    <Panel title={t.rejected}>
      <PagedTable
        label={t.rejected}
        pages={usePages(RejectedAlarmsDocument, {}, LIVE)}
        empty={t.none}
        columns={[
          { heading: words.time, look: 'fit', cell: ({ receivedAt }) => format.moment(receivedAt) },
          { heading: common.reason, cell: ({ reason }) => reason },
          { heading: t.message, look: 'prose', cell: ({ text }) => <code>{text.slice(0, 300)}</code> },
          {
            heading: <Unseen>{words.actions}</Unseen>,
            look: 'fit',
            cell: ({ id, text }) =>
              (['resubmit', 'discard'] as const).map((action) => (
                <button
                  key={action}
                  type="button"
                  className="quiet"
                  onClick={() => setPending({ action, id, text })}
                >
                  {t[action]}
                </button>
              )),
          },
        ]}
      />
      {pending && (
        <ReasonDialog
          title={t[pending.action]}
          consequence={t[`${pending.action}Note`]}
          submitLabel={t[pending.action]}
          onSubmit={(reason, { alarm }) =>
            pending.action === 'discard'
              ? write(DiscardDocument, { id: pending.id, reason })
              : write(ResubmitDocument, { id: pending.id, alarm, reason })
          }
          onClose={() => setPending(null)}
        >
          {pending.action === 'resubmit' && (
            <label className="field">
              <span>{t.message}</span>
              <textarea name="alarm" rows={10} required spellCheck={false} defaultValue={pending.text} />
            </label>
          )}
        </ReasonDialog>
      )}
    </Panel>
  );
}
