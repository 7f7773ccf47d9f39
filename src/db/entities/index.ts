import { Alert, StoredNotice } from './alert.ts';
import { RollUp, RollUpMark } from './history.ts';
import { JobLease, LaneState } from './lane.ts';
import { OutboxRow, Pipeline } from './pipeline.ts';
import { NoticeRead, UnreadTally } from './read.ts';
import { Stay, StayEvent, StoredReading } from './stay.ts';

/** Every entity, by its table's name. */
export const ENTITIES = {
  lane: LaneState,
  job_lease: JobLease,
  stay: Stay,
  stay_event: StayEvent,
  reading: StoredReading,
  pipeline: Pipeline,
  outbox: OutboxRow,
  alert: Alert,
  notice: StoredNotice,
  notice_read: NoticeRead,
  unread_tally: UnreadTally,
  roll_up: RollUp,
  roll_up_mark: RollUpMark,
};
