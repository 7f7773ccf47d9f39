// What staff set for one patient, always for a limited time: a mode, a limit of their own, or a pause for intubation.
import { z } from 'zod';
import { audit } from '../../access/audit.ts';
import type { Caller } from '../../access/caller.ts';
import { authorize, onlyLine, within } from '../../access/scope.ts';
import type { AuditAction } from '../../base/audit-actions.ts';
import { minutes, seconds } from '../../base/clock.ts';
import { Refusal } from '../../base/errors.ts';
import { checkInput, reasonText } from '../../base/input.ts';
import { limitsOf } from '../../clinical/index.ts';
import { Stay } from '../../db/entities/stay.ts';
import type { Rows, Sql } from '../../db/tables.ts';
import type { Engine } from '../../engine/engine.ts';
import { lineConfig, policyOf } from '../alerts/policy.ts';
import { changeStays, isSameLimit, type LimitChoice, type StayChanges, blankWatch } from './changes.ts';
import type { PatientMode } from './patients.ts';

/** A forgotten order must not silence a patient for days. */
export const LONGEST_ORDER_SECONDS = 86_400;
const BREATHING_PAUSE = minutes(5);

const orderSchema = z.object({
  seconds: z.number().positive().max(LONGEST_ORDER_SECONDS),
  reason: reasonText,
});

interface PatientChoice {
  productLine?: string | null;
  patientKey: string;
}
type Order = PatientChoice & z.infer<typeof orderSchema>;

export function listProfiles(engine: Engine, caller: Caller, productLine?: string | null): string[] {
  const line = onlyLine(authorize(engine, caller, 'see line status', { productLine }));
  return Object.keys(lineConfig(engine, line).rules.profiles);
}

export function setPatientMode(
  engine: Engine,
  caller: Caller,
  input: Order & { profile: string },
): Promise<PatientMode> {
  return order(engine, caller, input, (changes, stay, record) => {
    const profiles = z.enum(Object.keys(lineConfig(engine, stay.line).rules.profiles));
    const chosen = checkInput(
      orderSchema.extend({ profile: z.string().trim().toLowerCase().pipe(profiles) }),
      input,
    );
    const { profile, reason } = chosen;
    const mode = { profile, until: changes.tx.now + seconds(chosen.seconds), reason, setBy: caller.name };
    changes.setMode(stay, mode, { actor: caller.name, reason });
    record('setPatientMode', chosen);
    return { ...mode, stay };
  });
}

/** Returns whether there was one to end. */
export function clearPatientMode(engine: Engine, caller: Caller, input: PatientChoice): Promise<boolean> {
  return order(engine, caller, input, (changes, stay, record) => {
    if (!stay.mode) return false;
    changes.setMode(stay, null, { actor: caller.name, reason: null });
    record('clearPatientMode');
    return true;
  });
}

/** Moves one of the limits that apply to the patient, or with no value switches it off. */
export function setPatientLimit(
  engine: Engine,
  caller: Caller,
  input: Order & LimitChoice & { value?: number | null },
): Promise<Stay> {
  const { side, level, value = null } = input;
  const vital = input.vital.trim().toLowerCase();
  const chosen = checkInput(orderSchema, input);
  return order(engine, caller, input, (changes, stay, record) => {
    const policy = policyOf(engine, changes.tx);
    const until = policy.now + seconds(chosen.seconds);
    const limit = { vital, side, level, value, until, reason: chosen.reason, setBy: caller.name };
    const usual = limitsOf(blankWatch(stay, policy), policy);
    if (!usual.some((each) => isSameLimit(each, limit))) {
      const names = new Set(usual.map((each) => `${each.vital} ${each.side.toUpperCase()} ${each.level}`));
      throw new Refusal(
        'BAD_USER_INPUT',
        `This patient has no such limit. Theirs are: ${[...names].join(', ') || 'none'}.`,
      );
    }
    changes.setLimit(stay, limit);
    record('setPatientLimit', { vital, side, level, value, ...chosen });
    return stay;
  });
}

export function clearPatientLimit(
  engine: Engine,
  caller: Caller,
  input: PatientChoice & LimitChoice,
): Promise<Stay> {
  const choice = { vital: input.vital.trim().toLowerCase(), side: input.side, level: input.level };
  return order(engine, caller, input, (changes, stay, record) => {
    if (!stay.limits?.some((limit) => isSameLimit(limit, choice))) return stay;
    stay.limits = stay.limits.filter((limit) => !isSameLimit(limit, choice));
    changes.tell(stay, { type: 'limitCleared', ...choice });
    record('clearPatientLimit', choice);
    return stay;
  });
}

export function pauseBreathingLimits(
  engine: Engine,
  caller: Caller,
  input: PatientChoice & { paused: boolean },
): Promise<Stay> {
  return order(engine, caller, input, (changes, stay, record) => {
    stay.breathingPausedUntil = input.paused ? changes.tx.now + BREATHING_PAUSE : null;
    changes.tell(stay, { type: 'breathingPaused', until: stay.breathingPausedUntil });
    record('pauseBreathingLimits', { paused: input.paused });
    return stay;
  });
}

/** The rules need no telling that a mode has run out, but the stay's history does. */
export async function endExpiredModes(engine: Engine, line: string): Promise<void> {
  const expired = await expiredModes(engine.db.sql, line, engine.clock.now()).select('patientKey').execute();
  if (expired.length === 0) return;
  await changeStays(engine, line, async (changes) => {
    for (const stay of await changes.inCare(expired.map(({ patientKey }) => patientKey)))
      if (stay.mode && stay.mode.until <= changes.tx.now) changes.setMode(stay, null);
  });
}

function order<Result>(
  engine: Engine,
  caller: Caller,
  { productLine, patientKey }: PatientChoice,
  change: (
    changes: StayChanges,
    stay: Stay,
    record: (action: AuditAction, detail?: object) => void,
  ) => Result,
): Promise<Result> {
  const scope = authorize(engine, caller, 'answer alerts', { productLine });
  const line = onlyLine(scope);
  return changeStays(engine, line, async (changes) => {
    const stay = await changes.tx.em.findOne(Stay, { ...within(scope), patientKey, endedAt: null });
    if (!stay) throw new Refusal('NOT_FOUND', 'No such patient is in care here.');
    return change(changes, stay, (action, detail) =>
      audit(engine, changes.tx, caller, { action, line, patientKey, detail }),
    );
  });
}

export const expiredModes = (sql: Sql, line: string, now: number): Rows<'stay'> =>
  sql.selectFrom('stay').where('line', '=', line).where('modeUntil', '<=', now);
