import type { ReactNode } from 'react';
import type { Alert } from '../../../src/client/index.ts';
import { Dialog } from '../common/Dialog.tsx';
import { LevelBadge } from '../common/Level.tsx';
import { AlertActions } from './AlertActions.tsx';
import { Advice, Findings, Provenance } from './Assessment.tsx';
import { DeviceDiagnosis } from './DeviceDiagnosis.tsx';
import { Prose } from './names.tsx';
import { Vitals } from './Vitals.tsx';
import { Who } from './Who.tsx';

export function AlertDetails({ alert, onClose }: { alert: Alert; onClose: () => void }): ReactNode {
  const title = (
    <span className="row">
      <LevelBadge level={alert.level} /> <Who subject={alert} />
    </span>
  );
  return (
    <Dialog title={title} shape="wide" onClose={onClose}>
      <div className="details">
        <div className="stack">
          <p className="summary">
            <Prose>{alert.summary}</Prose>
          </p>
          <Findings alert={alert} />
          <Vitals alert={alert} />
          {alert.alarmId !== null && <DeviceDiagnosis alert={alert} alarmId={alert.alarmId} />}
          <Advice suggestions={alert.suggestions} />
          <Provenance alert={alert} />
        </div>
        <AlertActions alert={alert} onDone={onClose} />
      </div>
    </Dialog>
  );
}
