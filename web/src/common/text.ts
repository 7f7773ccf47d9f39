import type { Locale } from '../../../src/base/vocabulary.ts';
import { keptStore, useStore } from './store.ts';

export const locale = keptStore<Locale>('locale', navigator.language.startsWith('zh') ? 'zh-CN' : 'en');

/** Each phrase in English and in Simplified Chinese. A missing or mismatched translation fails to compile. */
type Pairs<Phrases> = { [Key in keyof Phrases]: [english: Phrases[Key], chinese: NoInfer<Phrases[Key]>] };

/** Makes the hook that gives a component its phrases in the chosen language. */
export function defineText<Phrases>(pairs: Pairs<Phrases>): () => Phrases {
  const column = (index: 0 | 1): Phrases =>
    Object.fromEntries(Object.entries<unknown[]>(pairs).map(([key, pair]) => [key, pair[index]])) as Phrases;
  const byLocale = { en: column(0), 'zh-CN': column(1) };
  return () => byLocale[useStore(locale)];
}

/** For codes from the server or from a hospital's own settings: one that has no phrase shows as it is. */
export const phraseFor = (phrases: Record<string, string>, code: string): string =>
  Object.hasOwn(phrases, code) ? phrases[code]! : code;
