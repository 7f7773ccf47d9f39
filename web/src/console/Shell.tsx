import {
  Activity,
  ChartColumn,
  History,
  LogOut,
  type LucideIcon,
  MailWarning,
  MonitorSmartphone,
  ScrollText,
  SlidersHorizontal,
} from 'lucide-react';
import type { ComponentType, ReactNode } from 'react';
import { LanguageButton } from '../common/LanguageButton.tsx';
import { useRoute } from '../common/route.ts';
import { defineText } from '../common/text.ts';
import { Logo } from '../common/Welcome.tsx';
import { AuditLog } from './audit/AuditLog.tsx';
import { DeadLetters } from './dead-letters/DeadLetters.tsx';
import { type Permission, useMe } from './me.tsx';
import { Overview } from './overview/Overview.tsx';
import { endSession } from './session.ts';
import { Settings } from './settings/Settings.tsx';
import { Statistics } from './statistics/Statistics.tsx';
import { Terminals } from './terminals/Terminals.tsx';
import { Timeline } from './timeline/Timeline.tsx';
import { useRoleNames, useViewNames, type ViewName } from './words.ts';

const useText = defineText({ signOut: ['Sign out', '退出登录'] });

const VIEWS: { name: ViewName; symbol: LucideIcon; needs: Permission; content: ComponentType }[] = [
  { name: 'health', symbol: Activity, needs: 'see line status', content: Overview },
  { name: 'dead-letters', symbol: MailWarning, needs: 'operate', content: DeadLetters },
  { name: 'timeline', symbol: History, needs: 'see timelines', content: Timeline },
  { name: 'statistics', symbol: ChartColumn, needs: 'see statistics', content: Statistics },
  { name: 'terminals', symbol: MonitorSmartphone, needs: 'operate', content: Terminals },
  { name: 'settings', symbol: SlidersHorizontal, needs: 'operate', content: Settings },
  { name: 'audit', symbol: ScrollText, needs: 'administer', content: AuditLog },
];

export function Shell(): ReactNode {
  const t = useText();
  const titles = useViewNames();
  const roles = useRoleNames();
  const me = useMe();
  const [, wanted] = useRoute().path;
  const views = VIEWS.filter(({ needs }) => me.permissions.includes(needs));
  const current = views.find(({ name }) => name === wanted) ?? VIEWS[0]!;

  return (
    <div className="console">
      <header className="sidebar">
        <p className="brand">
          <Logo />
          Wardbell
        </p>
        <nav>
          {views.map(({ name, symbol: Symbol }) => (
            <a
              key={name}
              href={`#/console/${name}`}
              aria-current={name === current.name ? 'page' : undefined}
            >
              <Symbol />
              {titles[name]}
            </a>
          ))}
        </nav>
        <div className="account">
          <p>
            <b>{me.name}</b> <span className="caption">{roles[me.role]}</span>
          </p>
          <LanguageButton />
          <button type="button" className="quiet" onClick={() => endSession(null)}>
            <LogOut />
            {t.signOut}
          </button>
        </div>
      </header>
      <main className="stack">
        <current.content />
      </main>
    </div>
  );
}
