import { keptStore, useStore } from '../common/store.ts';
import type { Theme } from '../common/theme.ts';
import { useClock } from './clock.ts';

const [DAY_BEGINS, NIGHT_BEGINS] = [7, 20];

export const namesHidden = keptStore('namesHidden', false);

export const themeChoice = keptStore<Theme | 'auto'>('theme', 'auto');

export function useBoardTheme(): Theme {
  const choice = useStore(themeChoice);
  const hour = useClock((now) => new Date(now).getHours());
  if (choice !== 'auto') return choice;
  return hour >= DAY_BEGINS && hour < NIGHT_BEGINS ? 'day' : 'night';
}
