import { type ReactNode, useId } from 'react';

interface Props<Value> {
  label: string;
  options: (readonly [value: Value, label: ReactNode])[];
  /** Left out when the buttons act at once and none stays chosen. */
  chosen?: Value | null;
  onChoose: (value: Value) => void;
}

/** A few choices side by side, each one tap away. */
export function Choices<Value>({ label, options, chosen, onChoose }: Props<Value>): ReactNode {
  const labelId = useId();
  return (
    <div className="field" role="group" aria-labelledby={labelId}>
      <span id={labelId}>{label}</span>
      <div className="choices">
        {options.map(([value, text]) => (
          <button
            key={String(value)}
            type="button"
            aria-pressed={chosen === undefined ? undefined : value === chosen}
            onClick={() => onChoose(value)}
          >
            {text}
          </button>
        ))}
      </div>
    </div>
  );
}
