import { covers, type Scope } from '../access/scope.ts';
import type { Entry } from './entry.ts';

/** Which of a line's notices a subscriber wants. */
export interface Interest {
  scope: Scope;
  /** Only the patients whose `recipient_ids` hold this. */
  recipientId: string | null;
}

/** The subscribers who have one interest. */
export interface Audience<Member> extends Interest {
  key: string;
  members: Set<Member>;
}

export const wants = ({ scope, recipientId }: Interest, entry: Entry): boolean =>
  !entry.shadow && covers(scope, entry) && (recipientId === null || entry.recipientIds.includes(recipientId));

const WHOLE_LINE = 'line';

/** The narrowest places that hold all that a scope covers. */
function placesOf({ wards, roomId }: Scope): Iterable<string> {
  if (roomId !== null) return [`room ${roomId}`];
  return wards === null ? [WHOLE_LINE] : new Set(wards.map((ward) => `ward ${ward}`));
}

/** One line's subscribers, indexed by ward and room: a notice costs only those that it may concern. */
export class Audiences<Member> {
  readonly #byKey = new Map<string, Audience<Member>>();
  readonly #byPlace = new Map<string, Set<Audience<Member>>>();

  /** The audience of that interest. Whoever asks must join it, and `leave` it in the end. */
  of(interest: Interest): Audience<Member> {
    const key = JSON.stringify([interest.scope.wards, interest.scope.roomId, interest.recipientId]);
    let audience = this.#byKey.get(key);
    if (!audience) {
      audience = { ...interest, key, members: new Set() };
      this.#byKey.set(key, audience);
      for (const place of placesOf(interest.scope)) {
        this.#byPlace.set(place, (this.#byPlace.get(place) ?? new Set()).add(audience));
      }
    }
    return audience;
  }

  leave(audience: Audience<Member>, member: Member): void {
    if (!audience.members.delete(member) || audience.members.size > 0) return;
    this.#byKey.delete(audience.key);
    for (const place of placesOf(audience.scope)) {
      const here = this.#byPlace.get(place);
      here?.delete(audience);
      if (here?.size === 0) this.#byPlace.delete(place);
    }
  }

  *members(): Generator<Member> {
    for (const audience of this.#byKey.values()) yield* audience.members;
  }

  /** Each audience's share of the notices, in their order. */
  share(entries: Entry[]): Map<Audience<Member>, Entry[]> {
    const shares = new Map<Audience<Member>, Entry[]>();
    for (const entry of entries) {
      const { wardCode, roomId } = entry;
      for (const place of [`room ${roomId}`, `ward ${wardCode}`, WHOLE_LINE]) {
        for (const audience of this.#byPlace.get(place) ?? []) {
          if (!wants(audience, entry)) continue;
          const share = shares.get(audience);
          if (share) share.push(entry);
          else shares.set(audience, [entry]);
        }
      }
    }
    return shares;
  }
}
