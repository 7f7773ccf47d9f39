import { Plus, Wifi, WifiOff } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Dialog } from '../../common/Dialog.tsx';
import { dotted, useFormats } from '../../common/format.ts';
import { Checkbox, Form } from '../../common/Form.tsx';
import { defineText } from '../../common/text.ts';
import { LIVE, usePages, useWrite } from '../api.ts';
import { RevokeTerminalDocument, type TerminalRowFragment, TerminalsDocument } from '../generated.ts';
import { useLine, useMay } from '../me.tsx';
import { View } from '../parts/layout.tsx';
import { PagedTable, Unseen } from '../parts/Table.tsx';
import { useConsoleText, useViewNames } from '../words.ts';
import { Registration } from './Registration.tsx';

const useText = defineText({
  lead: ['The screens and programs that receive alerts.', '接收警报的屏幕与程序。'],
  register: ['Register a terminal', '注册终端'],
  includeRevoked: ['Show revoked terminals', '显示已吊销的终端'],
  empty: ['This line has no terminal, so its alerts reach nobody.', '该业务线没有终端，警报无人接收。'],
  name: ['Name', '名称'],
  covers: ['Covers', '覆盖范围'],
  wholeLine: ['The whole line', '整条业务线'],
  mac: ['MAC address', 'MAC 地址'],
  lastSeen: ['Last seen', '最近在线'],
  never: ['Never', '从未连接'],
  online: ['Online', '在线'],
  offline: ['Offline', '离线'],
  revoked: ['Revoked', '已吊销'],
  revoke: ['Revoke', '吊销'],
  revokeTitle: [(name: string) => `Revoke ${name}`, (name: string) => `吊销 ${name}`],
  consequence: [
    'It stops receiving alerts at once, and its licence never works again.',
    '该终端将立即停止接收警报，其许可证永久失效。',
  ],
});

function Presence({ online, revokedAt }: TerminalRowFragment): ReactNode {
  const t = useText();
  if (revokedAt) return <span className="tag">{t.revoked}</span>;
  return (
    <span className={online ? 'tag good' : 'tag bad'}>
      {online ? <Wifi /> : <WifiOff />}
      {online ? t.online : t.offline}
    </span>
  );
}

export function Terminals(): ReactNode {
  const t = useText();
  const words = useConsoleText();
  const title = useViewNames().terminals;
  const format = useFormats();
  const write = useWrite();
  const mayChange = useMay('administer');
  const [productLine, linePicker] = useLine();
  const [includeRevoked, setIncludeRevoked] = useState(false);
  const [registering, setRegistering] = useState(false);
  const [revoking, setRevoking] = useState<TerminalRowFragment | null>(null);
  const pages = usePages(TerminalsDocument, { productLine, includeRevoked }, LIVE);

  return (
    <View title={title} lead={t.lead} actions={linePicker}>
      <div className="panel stack">
        <div className="filters">
          <Checkbox label={t.includeRevoked} onChange={({ target }) => setIncludeRevoked(target.checked)} />
          {mayChange && (
            <button type="button" className="primary last" onClick={() => setRegistering(true)}>
              <Plus />
              {t.register}
            </button>
          )}
        </div>
        <PagedTable
          label={title}
          pages={pages}
          empty={t.empty}
          columns={[
            { heading: t.name, cell: ({ name }) => <b>{name}</b> },
            { heading: words.state, cell: (terminal) => <Presence {...terminal} /> },
            { heading: t.covers, cell: ({ wardCode, roomId }) => dotted(wardCode, roomId) || t.wholeLine },
            { heading: t.mac, cell: ({ mac }) => mac && <code>{mac}</code> },
            {
              heading: t.lastSeen,
              cell: ({ lastSeenAt }) => (lastSeenAt ? format.dayAndTime(lastSeenAt) : t.never),
            },
            mayChange && {
              heading: <Unseen>{words.actions}</Unseen>,
              look: 'fit',
              cell: (terminal) =>
                terminal.revokedAt === null && (
                  <button
                    type="button"
                    aria-label={t.revokeTitle(terminal.name)}
                    onClick={() => setRevoking(terminal)}
                  >
                    {t.revoke}
                  </button>
                ),
            },
          ]}
        />
      </div>
      {registering && (
        <Registration title={t.register} productLine={productLine} onClose={() => setRegistering(false)} />
      )}
      {revoking && (
        <Dialog title={t.revokeTitle(revoking.name)} onClose={() => setRevoking(null)}>
          <p>{t.consequence}</p>
          <Form
            submitLabel={t.revoke}
            tone="danger"
            onSubmit={() => write(RevokeTerminalDocument, { id: revoking.id }).then(() => setRevoking(null))}
          />
        </Dialog>
      )}
    </View>
  );
}
