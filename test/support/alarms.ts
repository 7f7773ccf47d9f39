export const TASK =
  'pipelineId state attempts errorCode diagnosis { summary severity uncertainty } usage { model inputTokens }';
export const WATCH = `subscription ($alarmId: String!) { diagnosisTask(alarmId: $alarmId) { ${TASK} } }`;

export const alarmOf = (alarmId, given = {}) => ({
  schemaVersion: 1,
  alarmId,
  deviceId: 'pump-1',
  alarmCode: 'OCCLUSION',
  level: 'HIGH',
  occurredAt: '2027-01-02T10:00:00+08:00',
  metrics: { pressure: 300 },
  description: 'Downstream occlusion',
  ...given,
});

export const report = async (client, alarm) =>
  (
    await client.request(`mutation ($alarm: JSON!) { reportDeviceAlarm(alarm: $alarm) { ${TASK} } }`, {
      alarm,
    })
  ).reportDeviceAlarm;

export const taskOf = async (client, alarmId) =>
  (await client.request(WATCH.replace('subscription', 'query'), { alarmId })).diagnosisTask;
