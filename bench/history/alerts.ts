// Two alerts for each bed and day. Each opens, rises, is acknowledged and, unless it is the bed's last, resolves.
import { hours, seconds } from '../../src/base/clock.ts';
import { noticeRow, sampleNotice } from '../support/notices.ts';
import { chance, idAt, rounds, stayAt } from './hospital.ts';

const ALERT_GAP = hours(12);
const LIFE = [
  { event: 'OPENED', state: 'OPEN', level: 'MEDIUM', rings: true, after: 0 },
  { event: 'RAISED', state: 'OPEN', level: 'HIGH', rings: true, after: seconds(30) },
  { event: 'ACKNOWLEDGED', state: 'ACKNOWLEDGED', level: 'HIGH', rings: false, after: seconds(60) },
  { event: 'RESOLVED', state: 'RESOLVED', level: 'HIGH', rings: false, after: seconds(200) },
];

function* episodes(year) {
  const heads = { ICU: 0, ANES: 0 };
  for (const [bed, at] of rounds(year.from, year.to, ALERT_GAP)) {
    const stay = stayAt(year, bed, at);
    const about = {
      productLine: bed.line,
      alertId: idAt(at, bed, 2),
      patient: { key: stay.patientKey, name: stay.name, bedNo: bed.bedNo },
      location: { wardCode: bed.wardCode, roomId: bed.roomId, deptCode: null },
      openedAt: at,
    };
    const life = at > year.to - ALERT_GAP ? LIFE.slice(0, -1) : LIFE;
    yield {
      bed,
      stay,
      log: life.map(({ after, ...step }) =>
        sampleNotice(++heads[bed.line], { ...about, ...step, createdAt: at + after }),
      ),
    };
  }
}

export function* notices(year) {
  for (const { log } of episodes(year)) yield* log.map(noticeRow);
}

export function* alerts(year) {
  for (const { bed, stay, log } of episodes(year)) {
    const { alertId: id, kind, state, level, seq: latestSeq, openedAt, createdAt: updatedAt } = log.at(-1);
    const { line, wardCode, roomId } = bed;
    const acknowledgedAt = openedAt + Math.floor(seconds(30 + 150 * chance(bed.index, openedAt)));
    const place = {
      line,
      stayId: stay.id,
      patientKey: stay.patientKey,
      wardCode,
      roomId,
      shadow: 0,
      recipientIds: '[]',
    };
    const opening = { openedAt, openedLevel: 'MEDIUM', openedWardCode: wardCode, raisedSeq: log[1].seq };
    const ending = {
      firstAcknowledgedAt: acknowledgedAt,
      acknowledgedAt,
      resolvedAt: state === 'RESOLVED' ? updatedAt : null,
    };
    yield { id, kind, state, level, latestSeq, updatedAt, ...place, ...opening, ...ending };
  }
}
