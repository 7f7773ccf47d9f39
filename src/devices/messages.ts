// What becomes of a batch of Kafka messages. Nothing here knows the Kafka client.
import { Refusal } from '../base/errors.ts';
import type { Deps } from '../deps.ts';
import { type Alarm, checkAlarm, decodeMessage } from './alarm.ts';
import { ingestAlarms } from './ingest.ts';
import { DEVICES } from './lane.ts';
import { conflictOf, keepRejections, type Rejection } from './rejections.ts';

export interface AlarmMessage {
  topic: string;
  partition: number;
  offset: bigint;
  key: Buffer | undefined;
  /** A tombstone has none. */
  value: Buffer | undefined;
}

export interface InvalidMessage<Message> {
  message: Message;
  reason: string;
}

const KEY_BYTES_SHOWN = 400;

/** Stores the whole batch in one transaction, and returns the messages that belong on the dead-letter topic. */
export async function storeMessages<Message extends AlarmMessage>(
  deps: Deps,
  messages: Message[],
): Promise<InvalidMessage<Message>[]> {
  const valid: { message: Message; alarm: Alarm }[] = [];
  const invalid: InvalidMessage<Message>[] = [];
  for (const message of messages) {
    try {
      if (message.value) valid.push({ message, alarm: alarmOf(deps, message.key, message.value) });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      invalid.push({ message, reason: error.message });
    }
  }

  const alarms = valid.map(({ alarm }) => alarm);
  const outcomes = await deps.lanes.write(DEVICES, async (tx) => {
    const ingested = await ingestAlarms(deps, tx, alarms);
    const conflicts = valid
      .filter((_each, index) => ingested[index] === 'conflict')
      .map(({ message, alarm }) => conflictOf(alarm, positionOf(message)));
    await keepRejections(tx, [...invalid.map(rejectionOf), ...conflicts]);
    return ingested;
  });

  const count = (outcome: string, times = 1): void =>
    deps.metrics.deviceAlarms.inc({ via: 'kafka', outcome }, times);
  for (const outcome of outcomes) count(outcome);
  count('rejected', invalid.length);
  count('tombstone', messages.length - valid.length - invalid.length);
  return invalid;
}

function alarmOf({ config }: Deps, key: Buffer | undefined, value: Buffer): Alarm {
  const alarm = checkAlarm(config, decodeMessage(value));
  // Only the key keeps one device's alarms in one partition, and so in order.
  if (key?.toString() !== alarm.deviceId) throw new Refusal('BAD_USER_INPUT', 'The key must equal deviceId');
  return alarm;
}

const positionOf = ({ topic, partition, offset, key }: AlarmMessage): Rejection['position'] => ({
  topic,
  partition,
  offset: String(offset),
  key: key?.toString('utf8', 0, KEY_BYTES_SHOWN) ?? null,
});

const rejectionOf = ({ message, reason }: InvalidMessage<AlarmMessage>): Rejection => ({
  kind: 'INVALID',
  reason,
  alarmId: null,
  position: positionOf(message),
  bytes: message.value ?? Buffer.alloc(0),
});
