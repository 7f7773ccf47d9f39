// Each kind of setting: how its value is shown, typed and read back.
import type { ReactNode } from 'react';
import { LEVELS } from '../../../../src/base/vocabulary.ts';
import { useFormats } from '../../common/format.ts';
import { Field, Select } from '../../common/Form.tsx';
import { defineText, phraseFor } from '../../common/text.ts';
import { useLevelNames } from '../../common/words.ts';
import type { SettingFragment } from '../generated.ts';

const useText = defineText({
  on: ['On', '开启'],
  off: ['Off', '关闭'],
  none: ['None', '无'],
  value: ['New value', '新值'],
  seconds: ['New value, in seconds', '新值（秒）'],
  list: ['New value, with commas between', '新值（以逗号分隔）'],
  exactly: [(seconds: string) => `${seconds} s`, (seconds: string) => `${seconds} 秒`],
});

const isDuration = (name: string): boolean => name.endsWith('Seconds');

export function Value({ name, value }: Pick<SettingFragment, 'name' | 'value'>): ReactNode {
  const t = useText();
  const levels = useLevelNames();
  const format = useFormats();
  if (typeof value === 'boolean') return value ? t.on : t.off;
  if (Array.isArray(value)) return value.join(', ') || t.none;
  if (typeof value === 'string') return phraseFor(levels, value);
  const amount = value as number;
  if (!isDuration(name)) return amount;
  const isRound = amount > 0 && amount % (amount < 48 * 3600 ? 60 : 86_400) === 0;
  return isRound ? format.duration(amount) : t.exactly(String(amount));
}

export function ValueField({ name, value }: SettingFragment): ReactNode {
  const t = useText();
  const levels = useLevelNames();
  const field = { name: 'value', label: t.value, defaultValue: String(value) };
  if (typeof value === 'boolean')
    return (
      <Select
        {...field}
        options={[
          ['true', t.on],
          ['false', t.off],
        ]}
      />
    );
  if (typeof value === 'string')
    return <Select {...field} options={LEVELS.map((level) => [level, levels[level]])} />;
  if (Array.isArray(value)) return <Field {...field} label={t.list} />;
  return (
    <Field
      {...field}
      type="number"
      min={0}
      required
      {...(isDuration(name) && { label: t.seconds, step: 'any' })}
    />
  );
}

export function parseValue({ value }: SettingFragment, typed = ''): unknown {
  if (Array.isArray(value)) return typed.split(/[,;，；、]/).flatMap((item) => item.trim() || []);
  if (typeof value === 'boolean') return typed === 'true';
  return typeof value === 'number' ? Number(typed) : typed;
}
