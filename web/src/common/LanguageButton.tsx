import { Languages } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from './store.ts';
import { locale } from './text.ts';

/** Named in the language that it switches to, so that whoever needs it can read it. */
export function LanguageButton(): ReactNode {
  const other = useStore(locale) === 'en' ? 'zh-CN' : 'en';
  return (
    <button type="button" className="quiet" lang={other} onClick={() => locale.set(other)}>
      <Languages />
      {other === 'en' ? 'English' : '中文'}
    </button>
  );
}
