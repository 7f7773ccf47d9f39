import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { replaceRoute, useRoute } from './route.ts';
import { APP_URL } from './server.ts';
import { Failure, Loading } from './States.tsx';
import { defineText } from './text.ts';

const useText = defineText({
  stale: [
    'This link has expired. Use one that the running demo printed.',
    '此链接已失效，请使用当前演示程序输出的链接。',
  ],
});

interface Props<Credential> {
  onRedeemed: (credential: Credential) => void;
  children: ReactNode;
}

/** Trades the code in a demo's link for a licence or a token, then shows the page. Only `wardbell demo` answers. */
export function DemoLink<Credential>({ onRedeemed, children }: Props<Credential>): ReactNode {
  const t = useText();
  const { path, pairingCode } = useRoute();
  const { isError } = useQuery({
    queryKey: ['demo link', pairingCode],
    enabled: pairingCode !== null,
    queryFn: async () => {
      const response = await fetch(new URL('demo/pair', APP_URL), {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ code: pairingCode }),
        signal: AbortSignal.timeout(15_000),
      });
      if (!response.ok) throw new Error(response.statusText);
      onRedeemed((await response.json()) as Credential);
      replaceRoute(`/${path.join('/')}`);
      return null;
    },
  });

  if (pairingCode === null) return children;
  return <main>{isError ? <Failure error={new Error(t.stale)} /> : <Loading />}</main>;
}
