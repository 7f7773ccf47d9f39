import { Check, Diamond, Info, type LucideIcon, OctagonAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Level } from '../../../src/client/index.ts';
import { useLevelNames } from './words.ts';

// Each level has its own outline, for those who cannot tell the colours apart.
const SYMBOLS: Record<Level, LucideIcon> = {
  NONE: Check,
  LOW: Info,
  MEDIUM: Diamond,
  HIGH: TriangleAlert,
  CRITICAL: OctagonAlert,
};

/** Colour, symbol and word. */
export function LevelBadge({ level, count }: { level: Level; count?: number }): ReactNode {
  const Symbol = SYMBOLS[level];
  return (
    <span className="level" data-level={level}>
      <Symbol strokeWidth={2.5} />
      {useLevelNames()[level]}
      {count !== undefined && <b>{count}</b>}
    </span>
  );
}
