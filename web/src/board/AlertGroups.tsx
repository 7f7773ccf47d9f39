import { ChevronsDown, ChevronsUp } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { Alert } from '../../../src/client/index.ts';
import { defineText } from '../common/text.ts';
import { AlertCard } from './AlertCard.tsx';
import { useInView } from './useInView.ts';
import { useSteadyPlaces } from './useSteadyPlaces.ts';

/** More than one row of full cards would push unanswered alerts off a wall screen. */
const MOST_FULL_CARDS = 3;

const useText = defineText({
  unanswered: ['Waiting for an answer', '等待确认'],
  answered: ['Acknowledged or shelved', '已确认或已搁置'],
  above: ['The most urgent alerts are above', '最紧急的警报在上方'],
  below: ['More alerts are waiting below', '下方还有待确认的警报'],
});

interface Props {
  alerts: readonly Alert[];
  showsWards: boolean;
  onDetails: (alertId: string) => void;
}

export function AlertGroups({ alerts, ...shared }: Props): ReactNode {
  const t = useText();
  const unanswered = useMemo(() => alerts.filter(({ state }) => state === 'OPEN'), [alerts]);
  const answered = alerts.slice(unanswered.length);
  const isSteady = useSteadyPlaces(unanswered);
  const [topRef, topInView] = useInView();
  const [endRef, endInView] = useInView();

  const group = (title: string, members: readonly Alert[], compact: boolean): ReactNode => (
    <>
      <h2>
        {title} <span className="count">{members.length}</span>
      </h2>
      <div className={compact ? 'cards compact' : 'cards'}>
        {members.map((alert) => (
          <AlertCard key={alert.alertId} alert={alert} compact={compact} isSteady={isSteady} {...shared} />
        ))}
      </div>
    </>
  );

  return (
    <>
      {unanswered.length > 0 && (
        <section className="group">
          <div ref={topRef} className="edge top" />
          {group(t.unanswered, unanswered, unanswered.length > MOST_FULL_CARDS)}
          <div ref={endRef} className="edge end" />
          {(topInView === false || endInView === false) && (
            <p className="out-of-view">
              {topInView ? <ChevronsDown /> : <ChevronsUp />}
              {topInView ? t.below : t.above}
            </p>
          )}
        </section>
      )}
      {answered.length > 0 && <section className="group">{group(t.answered, answered, true)}</section>}
    </>
  );
}
