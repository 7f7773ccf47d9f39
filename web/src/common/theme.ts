import { useLayoutEffect } from 'react';
import { createStore, useStore } from './store.ts';

export type Theme = 'day' | 'night';

export function useTheme(theme: Theme): void {
  useLayoutEffect(() => void (document.documentElement.dataset.theme = theme), [theme]);
}

const darkQuery = matchMedia('(prefers-color-scheme: dark)');
const prefersDark = createStore(darkQuery.matches);
darkQuery.addEventListener('change', ({ matches }) => prefersDark.set(matches));

export const useSystemTheme = (): void => useTheme(useStore(prefersDark) ? 'night' : 'day');
