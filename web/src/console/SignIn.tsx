import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { request } from '../../../src/client/index.ts';
import { type Entries, Field, Form } from '../common/Form.tsx';
import { isReturningFromSignIn } from '../common/route.ts';
import { GRAPHQL_URL } from '../common/server.ts';
import { Failure, Loaded } from '../common/States.tsx';
import { useStore } from '../common/store.ts';
import { defineText } from '../common/text.ts';
import { Welcome } from '../common/Welcome.tsx';
import { MeDocument } from './generated.ts';
import { finishSignIn, leaveToSignIn, readProvider } from './oidc.ts';
import { endedBy, token } from './session.ts';

const useText = defineText({
  title: ['Sign in to the console', '登录控制台'],
  lead: ['You stay signed in until you close this tab.', '关闭此标签页后将自动退出。'],
  withProvider: ['Sign in with your hospital account', '使用医院账号登录'],
  token: ['Admin token or API key', '管理员令牌或 API 密钥'],
  signIn: ['Sign in', '登录'],
  board: ['Open the ward board', '打开病区看板'],
});

async function signIn({ token: typed = '' }: Entries): Promise<void> {
  endedBy.set(null);
  await request({ url: GRAPHQL_URL, token: typed }, MeDocument);
  token.set(typed);
}

export function SignIn(): ReactNode {
  const t = useText();
  const query = useQuery({
    queryKey: ['provider'],
    queryFn: async () => {
      const provider = await readProvider();
      if (provider && isReturningFromSignIn()) token.set(await finishSignIn(provider));
      return provider;
    },
  });

  return (
    <Welcome title={t.title} lead={t.lead} elsewhere={{ href: '#/board', label: t.board }}>
      <Failure error={useStore(endedBy)} />
      <Loaded query={query}>
        {(provider) =>
          provider && (
            <>
              <Form submitLabel={t.withProvider} onSubmit={() => leaveToSignIn(provider)} />
              <hr />
            </>
          )
        }
      </Loaded>
      <Form submitLabel={t.signIn} tone={query.data ? 'plain' : 'primary'} onSubmit={signIn}>
        <Field label={t.token} name="token" type="password" required />
      </Form>
    </Welcome>
  );
}
