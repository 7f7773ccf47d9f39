// The feed holds thousands of notices, and shows few of them twice. As objects they would keep the garbage
// collector busy, so it holds each as text, beside the few fields that say where it goes.
import type { Place } from '../access/scope.ts';
import type { Notice } from '../alerts/notice.ts';

export interface Entry extends Place, Pick<Notice, 'seq' | 'alertId' | 'shadow' | 'recipientIds'> {
  /** Whether terminals go on showing its alert. */
  shows: boolean;
  json: string;
}

type Label = [
  line: string,
  seq: number,
  alertId: string,
  wardCode: string | null,
  roomId: string | null,
  recipientIds: string[],
  shadow: boolean,
  shows: boolean,
];

/** A notice as it goes over the bus: a label, and then its JSON on a line of its own. */
export function messageOf(notice: Notice): string {
  const { productLine, seq, alertId, location, recipientIds, shadow, state, event } = notice;
  const shows = !shadow && state !== 'RESOLVED' && event !== 'MOVED_OUT';
  const label: Label = [
    productLine,
    seq,
    alertId,
    location.wardCode,
    location.roomId,
    recipientIds,
    shadow,
    shows,
  ];
  return `${JSON.stringify(label)}\n${JSON.stringify(notice)}`;
}

export function readMessage(message: string): Entry {
  const end = message.indexOf('\n');
  const [line, seq, alertId, wardCode, roomId, recipientIds, shadow, shows] = JSON.parse(
    message.slice(0, end),
  ) as Label;
  return { line, seq, alertId, wardCode, roomId, recipientIds, shadow, shows, json: message.slice(end + 1) };
}

export const entryOf = (notice: Notice): Entry => readMessage(messageOf(notice));

export const noticeOf = ({ json }: Entry): Notice => JSON.parse(json) as Notice;
