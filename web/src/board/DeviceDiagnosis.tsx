import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { type PipelineState, UNFINISHED_STATES } from '../../../src/base/vocabulary.ts';
import type { Alert } from '../../../src/client/index.ts';
import { useFormats } from '../common/format.ts';
import { Loaded } from '../common/States.tsx';
import { defineText } from '../common/text.ts';
import { Points } from './Assessment.tsx';
import { DiagnosisDocument } from './generated.ts';
import { Prose } from './names.tsx';
import { useTerminal } from './terminal.ts';

const useText = defineText({
  waiting: ['The AI is working on a diagnosis.', 'AI 正在诊断。'],
  none: ['There is no diagnosis. Check the device itself.', '没有诊断结果，请直接检查设备。'],
  causes: [
    (share: string) => `Probable causes, by AI · confidence ${share}`,
    (share: string) => `AI 推测的原因 · 置信度 ${share}`,
  ],
  evidence: ['Evidence', '依据'],
  uncertainty: ['Uncertainty', '不确定性'],
  colon: [': ', '：'],
});

const isUnfinished = (state: PipelineState | undefined): boolean =>
  UNFINISHED_STATES.some((each) => each === state);

export function DeviceDiagnosis({
  alert,
  alarmId,
  brief,
}: {
  alert: Alert;
  alarmId: string;
  brief?: boolean;
}): ReactNode {
  const t = useText();
  const format = useFormats();
  const terminal = useTerminal();
  const query = useQuery({
    // A diagnosis arrives with a new notice. A failure brings none, hence the interval.
    queryKey: ['diagnosis', alarmId, alert.assessedBy],
    queryFn: async () => (await terminal.request(DiagnosisDocument, { alarmId })).diagnosisTask,
    refetchInterval: ({ state }) => (state.error || isUnfinished(state.data?.state)) && 3000,
  });

  return (
    <Loaded query={query}>
      {(task) => {
        if (!task?.diagnosis)
          return <p className="muted">{isUnfinished(task?.state) ? t.waiting : t.none}</p>;
        const { confidence, probableCauses, evidence, uncertainty } = task.diagnosis;
        const causes = probableCauses.map(({ name, reason }) => (brief ? name : name + t.colon + reason));
        return (
          <div className="advice">
            <p className="caption">{t.causes(format.percent(confidence))}</p>
            <Points texts={brief ? causes.slice(0, 2) : causes} />
            {!brief && (
              <>
                <p className="caption">{t.evidence}</p>
                <Points texts={evidence} />
              </>
            )}
            <p className="uncertainty">
              <b>{t.uncertainty + t.colon}</b>
              <Prose>{uncertainty}</Prose>
            </p>
          </div>
        );
      }}
    </Loaded>
  );
}
