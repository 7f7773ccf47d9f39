import { useMutation } from '@tanstack/react-query';
import type { ComponentProps, ReactNode } from 'react';
import { Failure } from './States.tsx';

/** A form's fields by name, trimmed. An empty one is left out. */
export type Entries = Record<string, string | undefined>;

export function entriesOf(form: HTMLFormElement): Entries {
  const entries = [...new FormData(form)].map(([name, value]) => [name, (value as string).trim()]);
  return Object.fromEntries(entries.filter(([, value]) => value !== '')) as Entries;
}

interface FormProps {
  submitLabel: string;
  tone?: 'primary' | 'danger' | 'plain';
  onSubmit: (entries: Entries) => Promise<unknown>;
  children?: ReactNode;
}

/** Sends once at a time, and keeps what was typed when the server refuses it. */
export function Form({ submitLabel, tone = 'primary', onSubmit, children }: FormProps): ReactNode {
  const { mutate, isPending, error } = useMutation({ mutationFn: onSubmit });
  return (
    <form
      className="form"
      onSubmit={(event) => {
        event.preventDefault();
        if (!isPending) mutate(entriesOf(event.currentTarget));
      }}
    >
      {children}
      <Failure error={error} />
      <button type="submit" className={tone} aria-disabled={isPending}>
        {submitLabel}
      </button>
    </form>
  );
}

export function Field({ label, ...input }: { label: string } & ComponentProps<'input'>): ReactNode {
  return (
    <label className="field">
      <span>{label}</span>
      <input autoComplete="off" spellCheck={false} {...input} />
    </label>
  );
}

interface SelectProps extends ComponentProps<'select'> {
  label: string;
  options: (readonly [value: string | number, label: string])[];
}

export function Select({ label, options, ...select }: SelectProps): ReactNode {
  return (
    <label className="field">
      <span>{label}</span>
      <select {...select}>
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Checkbox({ label, ...input }: { label: ReactNode } & ComponentProps<'input'>): ReactNode {
  return (
    <label className="checkbox">
      <input type="checkbox" {...input} />
      {label}
    </label>
  );
}
