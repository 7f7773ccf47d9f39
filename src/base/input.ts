import { z } from 'zod';
import { Refusal } from './errors.ts';

/** Why someone did something by hand. */
export const reasonText = z.string().trim().min(1, 'must not be empty').max(1000);

const LONGEST_NAME = 80;

/** A path can hold the sender's own names, of any length and with any characters, and refusals are stored. */
const shown = (name: PropertyKey): string => JSON.stringify(String(name).slice(0, LONGEST_NAME)).slice(1, -1);

/** Checks an API caller's input, and names what is wrong with it. */
export function checkInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const checked = schema.safeParse(input);
  if (checked.success) return checked.data;
  const causes = checked.error.issues
    .slice(0, 5)
    .map(({ path, message }) => [...path.map(shown), ` ${message}`].join(':').trim());
  throw new Refusal('BAD_USER_INPUT', causes.join('; '));
}
