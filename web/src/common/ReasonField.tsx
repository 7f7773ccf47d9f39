import type { ReactNode } from 'react';
import { Field } from './Form.tsx';
import { useCommonText } from './words.ts';

export function ReasonField(): ReactNode {
  return <Field label={useCommonText().reason} name="reason" required pattern=".*\S.*" maxLength={500} />;
}
