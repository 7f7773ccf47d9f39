import type { ReactNode } from 'react';
import { useFormats } from '../common/format.ts';
import { defineText } from '../common/text.ts';
import { useClock } from './clock.ts';

const useText = defineText({ justNow: ['just now', '刚刚'] });

export function Age({ since }: { since: string }): ReactNode {
  const t = useText();
  const format = useFormats();
  const start = Date.parse(since);
  const minutes = useClock((now) => Math.floor((now - start) / 60_000));
  return <time dateTime={since}>{minutes < 1 ? t.justNow : format.duration(minutes * 60)}</time>;
}
