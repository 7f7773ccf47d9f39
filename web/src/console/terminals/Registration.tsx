import { type ReactNode, useState } from 'react';
import { Dialog } from '../../common/Dialog.tsx';
import { type Entries, Field, Form } from '../../common/Form.tsx';
import { APP_URL } from '../../common/server.ts';
import { defineText } from '../../common/text.ts';
import { useCommonText } from '../../common/words.ts';
import { useWrite } from '../api.ts';
import { RegisterTerminalDocument } from '../generated.ts';
import { Facts } from '../parts/layout.tsx';

const useText = defineText({
  name: ['Name', '名称'],
  scopeNote: [
    'Spell the ward and room as the hospital’s database does. With neither, it sees the whole line.',
    '病区和房间须与医院数据库中的写法一致。两者都留空则可查看整条业务线。',
  ],
  mac: ['MAC address (leave empty for a board)', 'MAC 地址（网页看板请留空）'],
  register: ['Register', '注册'],
  address: ['On the terminal, open', '在终端上打开'],
  licence: ['Licence', '许可证'],
  once: ['The licence is shown only this once.', '许可证仅显示这一次。'],
  done: ['Done', '完成'],
});

export function Registration({
  title,
  productLine,
  onClose,
}: {
  title: string;
  productLine: string;
  onClose: () => void;
}): ReactNode {
  const t = useText();
  const common = useCommonText();
  const write = useWrite();
  const [licence, setLicence] = useState<string | null>(null);

  async function register({ name = '', wardCode, roomId, mac }: Entries): Promise<void> {
    const input = { productLine, name, wardCode, roomId, mac };
    setLicence((await write(RegisterTerminalDocument, { input })).registerTerminal.license);
  }

  return (
    <Dialog title={title} onClose={onClose}>
      {licence === null ? (
        <Form submitLabel={t.register} onSubmit={register}>
          <Field label={t.name} name="name" required />
          <div className="fields">
            <Field label={common.ward} name="wardCode" />
            <Field label={common.room} name="roomId" />
          </div>
          <p className="muted">{t.scopeNote}</p>
          <Field label={t.mac} name="mac" />
        </Form>
      ) : (
        <>
          <Facts
            facts={[
              [t.address, APP_URL],
              [common.line, productLine],
            ]}
          />
          <Field
            label={t.licence}
            className="licence"
            value={licence}
            readOnly
            autoFocus
            onFocus={({ target }) => target.select()}
          />
          <p className="muted">{t.once}</p>
          <button type="button" className="primary" onClick={onClose}>
            {t.done}
          </button>
        </>
      )}
    </Dialog>
  );
}
