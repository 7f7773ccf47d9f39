import { Ellipsis } from 'lucide-react';
import { memo, type ReactNode, useId } from 'react';
import type { Alert } from '../../../src/client/index.ts';
import { dotted, useFormats } from '../common/format.ts';
import { LevelBadge } from '../common/Level.tsx';
import { defineText } from '../common/text.ts';
import { useEventNames } from '../common/words.ts';
import { AcknowledgeButton } from './AcknowledgeButton.tsx';
import { Age } from './Age.tsx';
import { Advice, Findings, Provenance } from './Assessment.tsx';
import { DeviceDiagnosis } from './DeviceDiagnosis.tsx';
import { Prose } from './names.tsx';
import { useInView } from './useInView.ts';
import { Vitals } from './Vitals.tsx';
import { Who } from './Who.tsx';

const useText = defineText({
  more: ['Details', '详情'],
  shelvedUntil: [(time: string) => `Shelved until ${time}`, (time: string) => `搁置至 ${time}`],
});

/** Why an alert that the ward already knew of has rung again. */
const NEWS: Alert['event'][] = ['RAISED', 'ESCALATED', 'REMINDED', 'MOVED_IN'];

interface Props {
  alert: Alert;
  compact: boolean;
  showsWards: boolean;
  isSteady: (alertId: string) => boolean;
  onDetails: (alertId: string) => void;
}

export const AlertCard = memo(function AlertCard({
  alert,
  compact,
  showsWards,
  isSteady,
  onDetails,
}: Props): ReactNode {
  const t = useText();
  const events = useEventNames();
  const format = useFormats();
  const titleId = useId();
  const [ref, inView] = useInView();
  const { level, state, event, patient, location, shelvedUntil, alarmId } = alert;

  return (
    <article ref={ref} className="card" data-level={level} data-state={state} aria-labelledby={titleId}>
      <header>
        <LevelBadge level={level} />
        {NEWS.includes(event) && <span className="news">{events[event]}</span>}
        <Age since={alert.openedAt} />
      </header>
      <div className="card-body">
        <h3 id={titleId} className="who">
          <Who subject={alert} />
          <span className="place">
            {dotted(showsWards && location.wardCode, patient?.bedNo && location.roomId)}
          </span>
        </h3>
        <p className="summary">
          <Prose>{alert.summary}</Prose>
        </p>
        {!compact && <Findings alert={alert} />}
        {inView && <Vitals alert={alert} most={4} />}
        {inView && alarmId !== null && state === 'OPEN' && (
          <DeviceDiagnosis alert={alert} alarmId={alarmId} brief />
        )}
        {state === 'OPEN' && <Advice suggestions={alert.suggestions.slice(0, compact ? 1 : 3)} />}
        <Provenance alert={alert} />
      </div>
      <footer>
        {state === 'OPEN' ? (
          <AcknowledgeButton alert={alert} isSteady={isSteady} describedBy={titleId} />
        ) : (
          <p className="muted">
            {shelvedUntil
              ? t.shelvedUntil(format.time(shelvedUntil))
              : dotted(events.ACKNOWLEDGED, alert.acknowledgedBy)}
          </p>
        )}
        <button
          type="button"
          className={state === 'OPEN' ? '' : 'quiet'}
          aria-describedby={titleId}
          onClick={() => onDetails(alert.alertId)}
        >
          <Ellipsis />
          {t.more}
        </button>
      </footer>
    </article>
  );
});
