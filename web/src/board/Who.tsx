import type { ReactNode } from 'react';
import type { Notice } from '../../../src/client/index.ts';
import { defineText } from '../common/text.ts';
import { useKindNames } from '../common/words.ts';
import { Private } from './names.tsx';

const useText = defineText({
  bed: [(bed: string) => `Bed ${bed}`, (bed: string) => `${bed}床`],
  noBed: ['No bed', '无床位'],
});

type Subject = Pick<Notice, 'patient'> & { location: Pick<Notice['location'], 'wardCode' | 'roomId'> };

/** Where staff must go: the bed or, for a theatre or a device, the room. */
export function useWhere(): (subject: Subject) => string {
  const t = useText();
  const kinds = useKindNames();
  return ({ patient, location }) => {
    // Some hospitals write the word themselves, as in "7床" or "ICU-07".
    if (patient?.bedNo)
      return /^[a-z]?\d+[a-z]?$/i.test(patient.bedNo) ? t.bed(patient.bedNo) : patient.bedNo;
    return location.roomId ?? (patient ? t.noBed : (location.wardCode ?? kinds.DEVICE));
  };
}

export function Who({ subject }: { subject: Subject }): ReactNode {
  return (
    <>
      <span className="bed">{useWhere()(subject)}</span>{' '}
      <span className="name">
        <Private>{subject.patient?.name ?? subject.patient?.key}</Private>
      </span>
    </>
  );
}
