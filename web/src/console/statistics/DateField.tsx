import { type ReactNode, useState } from 'react';
import { Field } from '../../common/Form.tsx';

interface Props {
  label: string;
  value: string;
  onChange: (date: string) => void;
}

/** Reports only finished dates. While one is typed, its year passes through 0002, 0020 and 0202. */
export function DateField({ label, value, onChange }: Props): ReactNode {
  const [unfinished, setUnfinished] = useState<string | null>(null);
  return (
    <Field
      label={label}
      type="date"
      required
      min="2000-01-01"
      max="2099-12-31"
      value={unfinished ?? value}
      onBlur={() => setUnfinished(null)}
      onChange={({ target }) => {
        setUnfinished(target.validity.valid ? null : target.value);
        if (target.validity.valid) onChange(target.value);
      }}
    />
  );
}
