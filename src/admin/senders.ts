// What operators see of a line's senders, and what they do about messages that were refused.
import { z } from 'zod';
import type { Deps } from '../access/access.ts';
import { audit, auditRead } from '../access/audit.ts';
import type { Caller } from '../access/caller.ts';
import { authorizeWholeLines } from '../access/scope.ts';
import type { AuditAction } from '../base/audit-actions.ts';
import { Refusal } from '../base/errors.ts';
import { checkInput, reasonText } from '../base/input.ts';
import { idCursor, type Page, type PageArgs, pageSize, toPage } from '../base/page.ts';
import { RefusedMessage, Sender } from '../db/entities/messages.ts';
import { decodeText } from '../inputs/hl7/decode.ts';
import { describeFault } from '../inputs/hl7/fault.ts';
import { Receiver } from '../inputs/hl7/receiver.ts';
import { troubleOf } from '../inputs/messages/health.ts';

type LineFilter = { productLine?: string | null };
export type ShownSender = Sender & { problem: string | null };
export type ShownRefusal = RefusedMessage & { text: string };

export async function readSenders(
  needs: Pick<Deps, 'db' | 'clock' | 'config'>,
  lines: string[],
): Promise<ShownSender[]> {
  const senders = await needs.db.em.find(Sender, { line: lines }, { orderBy: { line: 'asc', name: 'asc' } });
  return senders.map((sender) => ({ ...sender, problem: troubleOf(needs, sender)?.text ?? null }));
}

export const listSenders = (deps: Deps, caller: Caller, filter: LineFilter): Promise<ShownSender[]> =>
  readSenders(deps, authorizeWholeLines(deps, caller, 'operate', filter).lines);

export function forgetSender(
  deps: Deps,
  caller: Caller,
  { productLine: line, name, ...rest }: { productLine: string; name: string; reason: string },
): Promise<boolean> {
  authorizeWholeLines(deps, caller, 'operate', { productLine: line });
  const { reason } = checkInput(z.object({ reason: reasonText }), rest);
  return deps.db.transaction(async (tx) => {
    if ((await tx.em.nativeDelete(Sender, { line, name })) === 0) return false;
    audit(deps, tx, caller, { action: 'forgetSender', line, detail: { name, reason } });
    return true;
  });
}

export async function listRefused(
  deps: Deps,
  caller: Caller,
  args: LineFilter & PageArgs,
): Promise<Page<ShownRefusal>> {
  const scope = authorizeWholeLines(deps, caller, 'operate', args);
  const size = pageSize(args);
  const rows = await deps.db.em.find(
    RefusedMessage,
    { line: scope.lines, ...(args.after && { id: { $lt: idCursor(args.after) } }) },
    { orderBy: { id: 'desc' }, limit: size + 1 },
  );
  auditRead(deps, caller, { action: 'refusedMessages', scope });
  const shown = rows.map((row) => {
    const text = decodeText(Buffer.from(row.bytes), deps.config.lines[row.line]?.hl7?.encoding ?? 'utf-8');
    return { ...row, text: text.replaceAll(/\r\n?/g, '\n') };
  });
  return toPage(shown, size, ({ id }) => id);
}

interface Decision {
  id: string;
  reason: string;
}

export async function discardRefused(deps: Deps, caller: Caller, decision: Decision): Promise<boolean> {
  return settle(deps, caller, await findRefused(deps, caller, decision), 'discardRefusedMessage', decision);
}

/** Without a corrected `text` it is tried as it came: the configuration may have been at fault. */
export async function resubmitRefused(
  deps: Deps,
  caller: Caller,
  { text, ...decision }: Decision & { text?: string | null },
): Promise<boolean> {
  const refused = await findRefused(deps, caller, decision);
  const config = deps.config.lines[refused.line]?.hl7;
  if (!config) throw new Refusal('UNAVAILABLE', `${refused.line} no longer takes HL7.`);
  if (refused.size > refused.bytes.length)
    throw new Refusal('CONFLICT', 'Only the start of this message was kept. Have its sender send it again.');

  const receiver = new Receiver(deps, refused.line, config);
  // The mark outranks whatever encoding the header names.
  const bytes = typeof text === 'string' ? Buffer.from(`\uFEFF${text}`) : Buffer.from(refused.bytes);
  const message = receiver.read(bytes, refused.receivedAt);
  if (message.fault) throw new Refusal('BAD_USER_INPUT', describeFault(message.fault));
  await receiver.apply(message, bytes);
  return settle(deps, caller, refused, 'resubmitRefusedMessage', decision);
}

async function findRefused(deps: Deps, caller: Caller, decision: Decision): Promise<RefusedMessage> {
  const { lines } = authorizeWholeLines(deps, caller, 'operate');
  checkInput(z.object({ reason: reasonText }), decision);
  const refused = await deps.db.em.findOne(RefusedMessage, { id: decision.id, line: lines });
  if (!refused) throw new Refusal('NOT_FOUND', 'There is no such refused message.');
  return refused;
}

function settle(
  deps: Deps,
  caller: Caller,
  refused: RefusedMessage,
  action: AuditAction,
  { reason }: Decision,
): Promise<boolean> {
  const { id, line, sender, field } = refused;
  return deps.db.transaction(async (tx) => {
    await tx.em.nativeDelete(RefusedMessage, { id });
    audit(deps, tx, caller, { action, line, subject: id, detail: { sender, field, reason } });
    return true;
  });
}
