// What an alarm with a location, and then its diagnosis, do to the DEVICE alert there.
import { type DeviceStep, stepDeviceAlerts } from '../alerts/device-alerts.ts';
import type { DeviceEvent } from '../alerts/episodes/device.ts';
import { type Finding, type Level, type Location, rank } from '../base/vocabulary.ts';
import { Alert } from '../db/entities/alert.ts';
import type { DeviceAlarm } from '../db/entities/device.ts';
import type { Deps } from '../deps.ts';
import type { LaneTransaction } from '../pipeline/lane.ts';
import { type Alarm, NEWS_FOR } from './alarm.ts';
import type { Diagnosis } from './diagnosis.ts';

type Decided = Pick<DeviceStep, 'event' | 'alertId'>;

const findingsOf = ({ alarmCode, description }: Alarm): Finding[] => [{ code: alarmCode, text: description }];
const locationOf = ({ wardCode, roomId }: Alarm): Location => ({ wardCode, roomId, deptCode: null });

const alarmEvent = (alarm: Alarm): DeviceEvent => ({
  type: 'alarm',
  level: alarm.level,
  summary: `${alarm.deviceId}: ${alarm.alarmCode}`,
  findings: findingsOf(alarm),
  location: locationOf(alarm),
});

/** Opens or joins an alert for each alarm that has a location. */
export function alertAlarms(deps: Deps, tx: LaneTransaction, alarms: DeviceAlarm[]): Promise<void> {
  const each = alarms.map((alarm) => ({ alarm }));
  return stepAlerts(deps, tx, each, ({ alarm }) => ({ event: alarmEvent(alarm.body) }));
}

export function alertDiagnoses(
  deps: Deps,
  tx: LaneTransaction,
  diagnosed: { alarm: DeviceAlarm; diagnosis: Diagnosis }[],
): Promise<void> {
  const alerted = diagnosed.filter(({ alarm }) => alarm.alertId !== null);
  return stepAlerts(deps, tx, alerted, async ({ alarm, diagnosis }): Promise<Decided> => {
    const { body } = alarm;
    const content = {
      level: diagnosis.severity,
      summary: `${body.deviceId}: ${diagnosis.summary}`,
      findings: findingsOf(body),
      suggestions: diagnosis.actions,
    };
    return (await outranksAnswer(tx, alarm, diagnosis.severity))
      ? { event: { type: 'alarm', ...content, assessedBy: 'AI', location: locationOf(body) } }
      : {
          event: { type: 'diagnosed', ...content, alarmLevel: body.level },
          alertId: alarm.alertId ?? undefined,
        };
  });
}

/** Whether the alarm's alert is over, and nobody has since answered for it at this level. */
async function outranksAnswer(tx: LaneTransaction, alarm: DeviceAlarm, level: Level): Promise<boolean> {
  // Replaying old diagnoses must not ring for what was dealt with long ago.
  if (tx.now - alarm.receivedAt > NEWS_FOR) return false;
  const own = await tx.em.findOne(Alert, { id: alarm.alertId, state: 'RESOLVED' });
  if (!own) return false;
  // Every repeat has a diagnosis of its own, and only the first to say so is news.
  const answered = await tx.em.find(Alert, {
    deviceKey: own.deviceKey,
    state: 'RESOLVED',
    latestSeq: { $gte: own.latestSeq },
  });
  return answered.every((alert) => rank(level) > rank(alert.level));
}

/** Calls `decide` under the lock of the alarm's line, and notes on each alarm the alert that it reached. */
async function stepAlerts<Item extends { alarm: DeviceAlarm }>(
  deps: Deps,
  tx: LaneTransaction,
  items: Item[],
  decide: (item: Item) => Decided | Promise<Decided>,
): Promise<void> {
  for (const line of Object.keys(deps.config.lines).toSorted()) {
    const here = items.filter(({ alarm }) => alarm.body.productLine === line);
    if (here.length === 0) continue;
    const onLine = await deps.lanes.join(tx, line);
    const steps: DeviceStep[] = [];
    for (const item of here) {
      const { deviceId, alarmCode, alarmId, wardCode, roomId } = item.alarm.body;
      steps.push({ deviceId, alarmCode, alarmId, place: { wardCode, roomId }, ...(await decide(item)) });
    }
    const alertIds = await stepDeviceAlerts(deps, onLine, steps);
    for (const [index, { alarm }] of here.entries()) alarm.alertId = alertIds[index] ?? alarm.alertId;
  }
}
