import { type ReactNode, useState } from 'react';
import type { Licence } from '../../../src/client/index.ts';
import { Session } from '../../../src/client/session.ts';
import { type Entries, Field, Form } from '../common/Form.tsx';
import { GRAPHQL_URL } from '../common/server.ts';
import { defineText } from '../common/text.ts';
import { Welcome } from '../common/Welcome.tsx';
import { useCommonText } from '../common/words.ts';
import { browserMac } from './pairing.ts';

const useText = defineText({
  title: ['Pair this board', '配对此看板'],
  lead: [
    'Enter the licence that was issued for this screen. You do this once.',
    '请输入为此屏幕签发的许可证，只需配对一次。',
  ],
  licence: ['Licence', '许可证'],
  mac: ['This board’s address (MAC)', '本看板地址（MAC）'],
  pair: ['Pair', '配对'],
  console: ['Open the console', '打开控制台'],
});

export function PairingForm({ onPaired }: { onPaired: (licence: Licence) => void }): ReactNode {
  const t = useText();
  const [ownMac] = useState(browserMac);

  async function pair({ productLine = '', license = '', mac = '' }: Entries): Promise<void> {
    const licence = { productLine, license, mac };
    await new Session(GRAPHQL_URL, licence).grant();
    onPaired(licence);
  }

  return (
    <Welcome title={t.title} lead={t.lead} elsewhere={{ href: '#/console', label: t.console }}>
      <Form submitLabel={t.pair} onSubmit={pair}>
        <Field label={useCommonText().line} name="productLine" required />
        <Field label={t.licence} name="license" type="password" required />
        <Field label={t.mac} name="mac" defaultValue={ownMac} required />
      </Form>
    </Welcome>
  );
}
