import { type ReactNode, useState } from 'react';
import type { Licence } from '../../../src/client/index.ts';
import { AlertDetails } from './AlertDetails.tsx';
import { AlertGroups } from './AlertGroups.tsx';
import { Banners } from './Banners.tsx';
import { BoardFooter } from './BoardFooter.tsx';
import { BoardHeader } from './BoardHeader.tsx';
import { shadowOf, useFaults } from './faults.ts';
import { KnownNames } from './names.tsx';
import { Standby } from './Standby.tsx';
import { TerminalContext, useOwnTerminal, useTerminalState } from './terminal.ts';
import { Toast } from './Toast.tsx';
import { useRepeatingSounds } from './useRepeatingSounds.ts';
import { useWakeLock } from './useWakeLock.ts';

interface Props {
  licence: Licence;
  onUnpair: () => void;
}

export function Board({ licence, onUnpair }: Props): ReactNode {
  const terminal = useOwnTerminal(licence);
  return <TerminalContext value={terminal}>{terminal && <Screen onUnpair={onUnpair} />}</TerminalContext>;
}

function Screen({ onUnpair }: Pick<Props, 'onUnpair'>): ReactNode {
  const state = useTerminalState();
  const faults = useFaults(state);
  const [detailedId, showDetails] = useState<string | null>(null);
  useRepeatingSounds(state, faults.length > 0);
  useWakeLock();

  const { alerts, identity } = state;
  const detailed = alerts.find(({ alertId }) => alertId === detailedId);
  // An alert that left and came back must not bring its dialog with it.
  if (detailedId !== null && !detailed) showDetails(null);

  return (
    <KnownNames notices={alerts}>
      <div className="board">
        <BoardHeader state={state} onUnpair={onUnpair} />
        <Banners state={state} faults={faults} />
        <main tabIndex={0}>
          {alerts.length > 0 ? (
            <AlertGroups alerts={alerts} showsWards={identity?.wardCode === null} onDetails={showDetails} />
          ) : (
            <Standby
              connecting={state.status === null && faults.length === 0}
              blind={faults.some((fault) => fault !== 'analyzerDown') || shadowOf(state) === 'all'}
            />
          )}
        </main>
        <BoardFooter state={state} />
        <Toast />
        {detailed && <AlertDetails alert={detailed} onClose={() => showDetails(null)} />}
      </div>
    </KnownNames>
  );
}
