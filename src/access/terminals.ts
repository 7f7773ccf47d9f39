import { isDeepStrictEqual } from 'node:util';
import { v7 as uuid } from 'uuid';
import { z } from 'zod';
import type { AuditAction } from '../base/audit-actions.ts';
import { Refusal } from '../base/errors.ts';
import { checkInput } from '../base/input.ts';
import { type Page, type PageArgs, pageSize, toPage } from '../base/page.ts';
import { KEY_LENGTH } from '../db/columns.ts';
import type { Transaction } from '../db/database.ts';
import { Terminal } from '../db/entities/access.ts';
import type { Deps } from './access.ts';
import { audit } from './audit.ts';
import type { Caller } from './caller.ts';
import type { DirectoryTransaction } from './directory.ts';
import { endTokens, move } from './moves.ts';
import { authorize, type Place, type ScopeFilter, within } from './scope.ts';
import { hashLicence, newLicence, parseMac } from './secrets.ts';

export const nameText = z.string().trim().min(1, 'must not be empty').max(KEY_LENGTH);

export const macText = z
  .string()
  .transform(parseMac)
  .pipe(z.string('must be a MAC address of 12 hexadecimal digits, such as 00:1A:2B:3C:4D:5E'));

// An empty ward is refused, not taken for none: a form left blank must not open the whole line.
const placeSchema = z.object({
  wardCode: nameText.nullish().transform((code) => code ?? null),
  roomId: nameText.nullish().transform((code) => code ?? null),
});
const deviceSchema = z.object({ mac: macText.nullish().transform((mac) => mac ?? null) });
const registrationSchema = z.object({
  productLine: z.string(),
  name: nameText,
  ...placeSchema.shape,
  ...deviceSchema.shape,
});
const updateSchema = z.object({ name: nameText.nullish(), place: placeSchema.nullish() });

export type ShownTerminal = Omit<Terminal, 'formerPlaces'>;

export interface Registration {
  terminal: Terminal;
  license: string;
}

export const NEVER_USED = {
  formerPlaces: null,
  tokenGeneration: 0,
  revokedAt: null,
  withdrawnAt: null,
  lastSeenAt: null,
  onlineUntil: null,
  instanceId: null,
};

export async function headSeqOf({ sql }: Transaction, line: string): Promise<number> {
  const lane = await sql
    .selectFrom('lane')
    .select('headSeq')
    .where('name', '=', line)
    .executeTakeFirstOrThrow();
  return lane.headSeq;
}

export async function registerTerminal(
  deps: Deps,
  caller: Caller,
  input: z.input<typeof registrationSchema>,
): Promise<Registration> {
  authorize(deps, caller, 'administer');
  const { productLine: line, name, wardCode, roomId, mac } = checkInput(registrationSchema, input);
  authorizePlace(deps, caller, { line, wardCode, roomId });

  const license = newLicence();
  return deps.access.directory.change(async (tx) => {
    await refuseTakenName(tx, line, name);
    const terminal = tx.em.create(Terminal, {
      ...NEVER_USED,
      id: uuid(),
      origin: 'REGISTERED',
      name,
      line,
      wardCode,
      roomId,
      mac,
      licenseHash: hashLicence(license),
      registeredAt: deps.clock.now(),
      unreadAfterSeq: await headSeqOf(tx, line),
      revision: tx.revision,
    });
    audit(deps, tx, caller, {
      action: 'registerTerminal',
      line,
      subject: terminal.id,
      detail: { name, wardCode, roomId, mac },
    });
    return { terminal, license };
  });
}

/** Renames it, moves it within its line, or both. It keeps its licence. */
export function updateTerminal(
  deps: Deps,
  caller: Caller,
  { id, ...input }: { id: string } & z.input<typeof updateSchema>,
): Promise<Terminal> {
  return changeTerminal(deps, caller, id, 'updateTerminal', async (tx, terminal) => {
    const { name, place } = checkInput(updateSchema, input);
    refuseUnlessOurs(terminal);
    const describe = (): object => ({
      name: terminal.name,
      wardCode: terminal.wardCode,
      roomId: terminal.roomId,
    });
    const from = describe();
    if (name && name !== terminal.name) {
      await refuseTakenName(tx, terminal.line, name);
      terminal.name = name;
    }
    if (place) {
      authorizePlace(deps, caller, { ...place, line: terminal.line });
      move(terminal, place, deps.clock.now(), await headSeqOf(tx, terminal.line));
    }
    return isDeepStrictEqual(from, describe()) ? null : { from, to: describe() };
  });
}

/** For a computer that was replaced. The terminal keeps its name, place and unread list. */
export async function replaceLicence(
  deps: Deps,
  caller: Caller,
  { id, ...input }: { id: string } & z.input<typeof deviceSchema>,
): Promise<Registration> {
  const license = newLicence();
  const terminal = await changeTerminal(deps, caller, id, 'replaceTerminalLicense', (_tx, replaced) => {
    const { mac } = checkInput(deviceSchema, input);
    refuseUnlessOurs(replaced);
    replaced.licenseHash = hashLicence(license);
    replaced.mac = mac;
    endTokens(replaced);
    return { name: replaced.name, mac };
  });
  return { terminal, license };
}

export function revokeTerminal(deps: Deps, caller: Caller, id: string): Promise<Terminal> {
  return changeTerminal(deps, caller, id, 'revokeTerminal', (_tx, terminal) => {
    if (terminal.revokedAt !== null) return null;
    terminal.revokedAt = deps.clock.now();
    return { name: terminal.name };
  });
}

/** `change` returns what the audit log is to say of it, or null if it changed nothing. */
async function changeTerminal(
  deps: Deps,
  caller: Caller,
  id: string,
  action: AuditAction,
  change: (tx: DirectoryTransaction, terminal: Terminal) => Promise<object | null> | object | null,
): Promise<Terminal> {
  const scope = authorize(deps, caller, 'administer');
  const changed = await deps.access.directory.change(async (tx) => {
    const terminal = await tx.em.findOne(Terminal, { id, ...within(scope) });
    if (!terminal) throw new Refusal('NOT_FOUND', 'There is no such terminal.');
    const detail = await change(tx, terminal);
    if (detail !== null) {
      terminal.revision = tx.revision;
      audit(deps, tx, caller, { action, line: terminal.line, subject: id, detail });
    }
    return terminal;
  });
  deps.access.sessions.endInvalid();
  return changed;
}

function authorizePlace(deps: Deps, caller: Caller, { line, wardCode, roomId }: Place): void {
  authorize(deps, caller, 'administer', { productLine: line, wardCode, roomId });
  if (caller.wards !== null && wardCode === null) {
    throw new Refusal('FORBIDDEN', 'Name one of your wards: this terminal would see more than you do.');
  }
}

/** Acknowledgements and the audit log show only the name, so it must tell terminals apart. */
async function refuseTakenName({ em }: Transaction, line: string, name: string): Promise<void> {
  if ((await em.count(Terminal, { line, name, revokedAt: null, withdrawnAt: null })) > 0)
    throw new Refusal('BAD_USER_INPUT', 'Another terminal of this line has that name.');
}

function refuseUnlessOurs({ origin, revokedAt }: Terminal): void {
  if (revokedAt !== null) throw new Refusal('CONFLICT', 'This terminal is revoked.');
  if (origin === 'LICENCE_TABLE')
    throw new Refusal('BAD_USER_INPUT', "This terminal comes from the hospital's table. Change it there.");
}

export async function listTerminals(
  deps: Deps,
  caller: Caller,
  args: ScopeFilter & PageArgs & { includeRevoked?: boolean | null },
): Promise<Page<Terminal>> {
  const scope = authorize(deps, caller, 'operate', args);
  const size = pageSize(args);
  await deps.access.write();
  const terminals = await deps.db.em.find(
    Terminal,
    {
      ...within(scope),
      ...(!args.includeRevoked && { revokedAt: null, withdrawnAt: null }),
      ...(args.after && { id: { $gt: args.after } }),
    },
    { orderBy: { id: 'asc' }, limit: size + 1 },
  );
  return toPage(terminals, size, ({ id }) => id);
}
