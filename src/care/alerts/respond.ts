// What staff do to an alert. It holds for every terminal, and each of these is safe to repeat.
import { z } from 'zod';
import { audit } from '../../access/audit.ts';
import type { Caller } from '../../access/caller.ts';
import { authorize, covers, type Scope } from '../../access/scope.ts';
import type { AuditAction } from '../../base/audit-actions.ts';
import { seconds } from '../../base/clock.ts';
import { Refusal } from '../../base/errors.ts';
import { checkInput, reasonText } from '../../base/input.ts';
import type { Verdict } from '../../base/vocabulary.ts';
import { KEY_LENGTH } from '../../db/columns.ts';
import { Alert } from '../../db/entities/alert.ts';
import type { Deps } from '../../access/access.ts';
import type { LaneTransaction } from '../../engine/lane.ts';
import { actOnAlerts } from './store.ts';
import { lineConfig } from './policy.ts';
import { showAlerts, type ShownAlert } from '../../notices/reads.ts';

interface Answer {
  id: string;
  /** The seq of the notice on screen. */
  seenSeq: number;
}

export interface Acknowledgement extends Answer {
  note?: string | null;
  staffId?: string | null;
  verdict?: Verdict | null;
}

const acknowledgementSchema = z.object({
  note: z.string().trim().max(1000).nullish(),
  staffId: z.string().trim().max(KEY_LENGTH).nullish(),
});

export function acknowledgeAlert(deps: Deps, caller: Caller, input: Acknowledgement): Promise<ShownAlert> {
  const { note, staffId } = checkInput(acknowledgementSchema, input);
  return changeAlert(deps, caller, input.id, async (tx, alert) => {
    refuseIfRaisedSince(alert, input);
    if (input.verdict) giveVerdict(deps, tx, caller, alert, input.verdict);
    if (alert.state === 'ACKNOWLEDGED' || alert.state === 'RESOLVED') return;

    alert.firstAcknowledgedAt ??= tx.now;
    alert.acknowledgedAt = tx.now;
    alert.acknowledgedBy = caller.name;
    alert.staffId = staffId || null;
    alert.note = note || null;
    await actOnAlerts(deps, tx, [alert], { type: 'acknowledge' });
    record(deps, tx, caller, alert, 'acknowledgeAlert', { seenSeq: input.seenSeq, staffId, note });
  });
}

export function shelveAlert(
  deps: Deps,
  caller: Caller,
  input: Answer & { seconds: number; reason: string },
): Promise<ShownAlert> {
  return changeAlert(deps, caller, input.id, async (tx, alert) => {
    const longest = lineConfig(deps, alert.line).rules.maxShelfSeconds;
    const shelf = checkInput(
      z.object({ seconds: z.number().positive().max(longest), reason: reasonText }),
      input,
    );
    refuseIfRaisedSince(alert, input);
    if (alert.state === 'RESOLVED') throw new Refusal('CONFLICT', 'This alert is already resolved.');
    alert.shelf = { by: caller.name, reason: shelf.reason };
    await actOnAlerts(deps, tx, [alert], { type: 'shelve', until: tx.now + seconds(shelf.seconds) });
    record(deps, tx, caller, alert, 'shelveAlert', shelf);
  });
}

export function unshelveAlert(deps: Deps, caller: Caller, id: string): Promise<ShownAlert> {
  return changeAlert(deps, caller, id, async (tx, alert) => {
    if (alert.state !== 'SHELVED') return;
    await actOnAlerts(deps, tx, [alert], { type: 'unshelve' });
    record(deps, tx, caller, alert, 'unshelveAlert', {});
  });
}

export function resolveAlert(
  deps: Deps,
  caller: Caller,
  input: Answer & { reason: string },
): Promise<ShownAlert> {
  const why = checkInput(z.object({ reason: reasonText }), input);
  return changeAlert(deps, caller, input.id, async (tx, alert) => {
    if (alert.state === 'RESOLVED') return;
    refuseIfRaisedSince(alert, input);
    await actOnAlerts(deps, tx, [alert], { type: 'resolve' });
    record(deps, tx, caller, alert, 'resolveAlert', why);
  });
}

export function setAlertVerdict(
  deps: Deps,
  caller: Caller,
  input: { id: string; verdict: Verdict },
): Promise<ShownAlert> {
  return changeAlert(deps, caller, input.id, (tx, alert) =>
    giveVerdict(deps, tx, caller, alert, input.verdict),
  );
}

function giveVerdict(deps: Deps, tx: LaneTransaction, caller: Caller, alert: Alert, verdict: Verdict): void {
  if (alert.verdict === verdict) return;
  alert.verdict = verdict;
  alert.updatedAt = tx.now;
  record(deps, tx, caller, alert, 'setAlertVerdict', { verdict });
}

function refuseIfRaisedSince(alert: Alert, { seenSeq }: Answer): void {
  if (alert.raisedSeq > seenSeq) {
    throw new Refusal('CONFLICT', 'This alert has worsened since the notice that you saw. Look at it again.');
  }
}

function record(
  deps: Deps,
  tx: LaneTransaction,
  caller: Caller,
  alert: Alert,
  action: AuditAction,
  detail: object,
): void {
  audit(deps, tx, caller, {
    action,
    line: alert.line,
    subject: alert.id,
    patientKey: alert.patientKey,
    detail,
  });
}

async function changeAlert(
  deps: Deps,
  caller: Caller,
  id: string,
  change: (tx: LaneTransaction, alert: Alert) => Promise<void> | void,
): Promise<ShownAlert> {
  const scope = authorize(deps, caller, 'answer alerts');
  const { line } = inSight(await deps.db.em.findOne(Alert, { id }), caller, scope);
  return deps.lanes.write(line, async (tx) => {
    // The patient may have moved out of the caller's scope while this waited for the lock.
    const alert = inSight(await tx.em.findOne(Alert, { id }), caller, scope);
    await change(tx, alert);
    await tx.em.flush();
    const [shown] = await showAlerts(tx.sql, [alert]);
    return shown as ShownAlert;
  });
}

function inSight(alert: Alert | null, caller: Caller, scope: Scope): Alert {
  if (alert && covers(scope, alert) && !(alert.shadow && caller.role === 'terminal')) return alert;
  throw new Refusal('NOT_FOUND', 'There is no such alert.');
}
