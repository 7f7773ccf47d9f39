import { ConfirmDeliveryDocument } from './generated.ts';
import type { Session } from './session.ts';

/** Tells the server how far the terminal has got, with one request in flight however fast events come. */
export function deliveryReceipts(session: Session): (cursor: number) => Promise<void> {
  let received: number | null = null;
  let confirmed: number | null = null;
  let sending = false;

  return async (cursor) => {
    received = cursor;
    if (sending) return;
    sending = true;
    try {
      while (confirmed !== received) {
        const next: number = received;
        await session.request(ConfirmDeliveryDocument, { cursor: next });
        confirmed = next;
      }
    } catch {
      // The next event, a heartbeat at the latest, tries again.
    } finally {
      sending = false;
    }
  };
}
