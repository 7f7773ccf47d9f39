import { lazy, type ReactNode, Suspense, useEffect } from 'react';
import { BoardPage } from './board/BoardPage.tsx';
import { isReturningFromSignIn, useRoute } from './common/route.ts';
import { Loading } from './common/States.tsx';
import { useStore } from './common/store.ts';
import { locale } from './common/text.ts';

const ConsolePage = lazy(() => import('./console/ConsolePage.tsx'));

export function App(): ReactNode {
  const [page, name = ''] = useRoute().path;
  const language = useStore(locale);
  useEffect(() => void (document.documentElement.lang = language), [language]);

  if (page !== 'console' && !isReturningFromSignIn()) return <BoardPage key={name} name={name} />;
  return (
    <Suspense fallback={<Loading />}>
      <ConsolePage />
    </Suspense>
  );
}
