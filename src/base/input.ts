import { z } from 'zod';
import { Refusal } from './errors.ts';

/** Why someone did something by hand. */
export const reasonText = z.string().trim().min(1, 'must not be empty').max(1000);

/** Checks an API caller's input, and names what is wrong with it. */
export function checkInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const checked = schema.safeParse(input);
  if (checked.success) return checked.data;
  const causes = checked.error.issues
    .slice(0, 5)
    .map(({ path, message }) => [...path, ` ${message}`].join(':').trim());
  throw new Refusal('BAD_USER_INPUT', causes.join('; '));
}
