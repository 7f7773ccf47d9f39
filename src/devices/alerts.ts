// What an alarm with a location, and then its diagnosis, do to the DEVICE alert there.
import { stepDeviceAlerts } from '../alerts/device-alerts.ts';
import type { DeviceEvent } from '../alerts/episodes/device.ts';
import type { Finding } from '../base/vocabulary.ts';
import type { DeviceAlarm } from '../db/entities/device.ts';
import type { Deps } from '../deps.ts';
import type { LaneTransaction } from '../pipeline/lane.ts';
import type { Alarm } from './alarm.ts';
import type { Diagnosis } from './diagnosis.ts';

type Located = Pick<DeviceAlarm, 'body' | 'alertId'>;

const findingsOf = ({ alarmCode, description }: Alarm): Finding[] => [{ code: alarmCode, text: description }];

export const alarmEvent = (alarm: Alarm): DeviceEvent => ({
  type: 'alarm',
  level: alarm.level,
  summary: `${alarm.deviceId}: ${alarm.alarmCode}`,
  findings: findingsOf(alarm),
  location: { wardCode: alarm.wardCode, roomId: alarm.roomId, deptCode: null },
});

export const diagnosisEvent = (alarm: Alarm, diagnosis: Diagnosis): DeviceEvent => ({
  type: 'diagnosed',
  level: diagnosis.severity,
  alarmLevel: alarm.level,
  summary: `${alarm.deviceId}: ${diagnosis.summary}`,
  findings: findingsOf(alarm),
  suggestions: diagnosis.actions,
});

/** Sets `alertId` on alarms that have a location and no alert yet. */
export async function stepAlerts(
  deps: Deps,
  tx: LaneTransaction,
  events: { alarm: Located; event: DeviceEvent }[],
): Promise<void> {
  for (const line of Object.keys(deps.config.lines).toSorted()) {
    const here = events.filter(({ alarm }) => alarm.body.productLine === line);
    if (here.length === 0) continue;
    const steps = here.map(({ alarm: { body, alertId }, event }) => ({
      deviceId: body.deviceId,
      alarmCode: body.alarmCode,
      alarmId: body.alarmId,
      place: body,
      alertId: alertId ?? undefined,
      event,
    }));
    const alertIds = await stepDeviceAlerts(deps, await deps.lanes.join(tx, line), steps);
    for (const [index, { alarm }] of here.entries()) alarm.alertId ??= alertIds[index] ?? null;
  }
}
