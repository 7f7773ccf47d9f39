// Who is signed in, and which of their lines the views show.
import { createContext, type ReactNode, use } from 'react';
import { Select } from '../common/Form.tsx';
import { keptStore, useStore } from '../common/store.ts';
import { defineText } from '../common/text.ts';
import { useCommonText } from '../common/words.ts';
import type { MeQuery } from './generated.ts';

export const MeContext = createContext<MeQuery['me'] | null>(null);

export const useMe = (): MeQuery['me'] => use(MeContext)!;

/** The server's own names for what a role may do. It enforces them; the console only hides what would be refused. */
export type Permission = 'see line status' | 'see statistics' | 'see timelines' | 'operate' | 'administer';

export const useMay = (permission: Permission): boolean => useMe().permissions.includes(permission);

export const chosenLine = keptStore<string | null>('line', null, sessionStorage);

const useText = defineText({ devices: ['Device alarms', '设备报警'] });

export function useLaneName(): (lane: string) => string {
  const t = useText();
  return (lane) => (lane === 'devices' ? t.devices : lane);
}

/** The choice carries over from view to view. `lanes` is for a view that also shows device alarms or webhooks. */
export function useLine(lanes?: string[]): [line: string, picker: ReactNode] {
  const t = useCommonText();
  const nameOf = useLaneName();
  const { lines } = useMe();
  const choices = [...new Set([...lines, ...(lanes ?? [])])];
  const chosen = useStore(chosenLine);
  const line = choices.find((each) => each === chosen) ?? choices[0] ?? '';
  return [
    line,
    <Select
      key="line"
      label={t.line}
      options={choices.map((each) => [each, nameOf(each)])}
      value={line}
      onChange={({ target }) => chosenLine.set(target.value)}
    />,
  ];
}
