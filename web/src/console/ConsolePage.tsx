import './console.css';
import './plots.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { DemoLink } from '../common/DemoLink.tsx';
import { createQueryClient } from '../common/queries.ts';
import { Loaded } from '../common/States.tsx';
import { useStore } from '../common/store.ts';
import { useSystemTheme } from '../common/theme.ts';
import { useRead } from './api.ts';
import { MeDocument } from './generated.ts';
import { MeContext } from './me.tsx';
import { token } from './session.ts';
import { Shell } from './Shell.tsx';
import { SignIn } from './SignIn.tsx';

export default function ConsolePage(): ReactNode {
  const current = useStore(token);
  useSystemTheme();
  return (
    <DemoLink onRedeemed={(answer: { token: string }) => token.set(answer.token)}>
      {current === null ? <SignIn /> : <Session key={current} />}
    </DemoLink>
  );
}

/** Each session has its own cache, so that nobody is shown what the person before them read. */
function Session(): ReactNode {
  const [queries] = useState(createQueryClient);
  return (
    <QueryClientProvider client={queries}>
      <SignedIn />
    </QueryClientProvider>
  );
}

function SignedIn(): ReactNode {
  const query = useRead(MeDocument);
  if (!query.data) {
    return (
      <main className="welcome">
        <Loaded query={query}>{() => null}</Loaded>
      </main>
    );
  }
  return (
    <MeContext value={query.data.me}>
      <Shell />
    </MeContext>
  );
}
