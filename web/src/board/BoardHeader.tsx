import { Eye, EyeOff, Settings, Volume2, VolumeX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { LEVELS } from '../../../src/base/vocabulary.ts';
import type { TerminalState } from '../../../src/client/index.ts';
import { dotted, useFormats } from '../common/format.ts';
import { LevelBadge } from '../common/Level.tsx';
import { useStore } from '../common/store.ts';
import { defineText } from '../common/text.ts';
import { Logo } from '../common/Welcome.tsx';
import { BoardSettings } from './BoardSettings.tsx';
import { useClock } from './clock.ts';
import { namesHidden } from './preferences.ts';
import { mute, mutedUntil, unmute } from './speaker.ts';
import { Unread } from './Unread.tsx';

const useText = defineText({
  hideNames: ['Hide names', '隐藏姓名'],
  showNames: ['Show names', '显示姓名'],
  mute: ['Mute', '静音'],
  unmute: ['Unmute', '取消静音'],
  settings: ['Settings', '设置'],
});

function Clock(): ReactNode {
  return <time>{useClock(useFormats().time)}</time>;
}

export function BoardHeader({ state, onUnpair }: { state: TerminalState; onUnpair: () => void }): ReactNode {
  const t = useText();
  const hidden = useStore(namesHidden);
  const muted = useStore(mutedUntil) !== null;
  const [settingsOpen, setSettingsOpen] = useState(false);
  const { identity, alerts } = state;
  const unanswered = alerts.filter((alert) => alert.state === 'OPEN');

  return (
    <header className="board-header">
      <title>{dotted(unanswered.length > 0 && `(${unanswered.length})`, identity?.name, 'Wardbell')}</title>
      <div className="brand">
        <Logo />
        <div>
          <h1>{identity?.name ?? 'Wardbell'}</h1>
          <p className="caption">{dotted(identity?.productLine, identity?.wardCode, identity?.roomId)}</p>
        </div>
      </div>
      <p className="tally row">
        {LEVELS.toReversed().map((level) => {
          const count = unanswered.filter((alert) => alert.level === level).length;
          return count > 0 && <LevelBadge key={level} level={level} count={count} />;
        })}
      </p>
      <nav>
        <Unread state={state} />
        <button type="button" className="quiet" onClick={() => namesHidden.set(!hidden)}>
          {hidden ? <EyeOff /> : <Eye />}
          <span className="optional">{hidden ? t.showNames : t.hideNames}</span>
        </button>
        <button type="button" className="quiet" onClick={muted ? unmute : () => mute(alerts)}>
          {muted ? <VolumeX /> : <Volume2 />}
          <span className="optional">{muted ? t.unmute : t.mute}</span>
        </button>
        <button type="button" className="quiet" onClick={() => setSettingsOpen(true)}>
          <Settings />
          <span className="optional">{t.settings}</span>
        </button>
      </nav>
      <Clock />
      {settingsOpen && <BoardSettings onUnpair={onUnpair} onClose={() => setSettingsOpen(false)} />}
    </header>
  );
}
