import type { ReactNode } from 'react';
import { Dialog } from '../../common/Dialog.tsx';
import { type Entries, Form } from '../../common/Form.tsx';
import { ReasonField } from '../../common/ReasonField.tsx';

interface Props {
  title: string;
  /** What will happen. */
  consequence: string;
  submitLabel: string;
  tone?: 'primary' | 'danger';
  onSubmit: (reason: string, entries: Entries) => Promise<unknown>;
  onClose: () => void;
  children?: ReactNode;
}

/** Asks why before a change that goes into the audit log, and closes once the change is made. */
export function ReasonDialog({ title, consequence, onSubmit, onClose, children, ...form }: Props): ReactNode {
  return (
    <Dialog title={title} onClose={onClose}>
      <p className="muted">{consequence}</p>
      <Form {...form} onSubmit={(entries) => onSubmit(entries.reason ?? '', entries).then(onClose)}>
        {children}
        <ReasonField />
      </Form>
    </Dialog>
  );
}
