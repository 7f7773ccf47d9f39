// The clinical model, in four steps: admit, limits, judge, follow. It is pure: it has no clock, database or file.
export { inUsualUnit, isPossible } from './admit/values.ts';
export { type DeviceEvent, deviceWakeAt, stepDevice } from './follow/device.ts';
export { whySilent } from './follow/clinical.ts';
export { act, after, CLINICAL, isNews, REASONS } from './follow/episode.ts';
export type { Action, Change, Content, Episode, Reason } from './follow/episode.ts';
export { follow, wakeAt } from './follow/follow.ts';
export { isCalm, judge, type Judgement, judgeWith } from './judge.ts';
export type { Limit, Side } from './limits/limit.ts';
export { limitsOfProfile, type Mode, type PatientLimit } from './limits/plan.ts';
export { PROFILES, STEPS } from './limits/tables.ts';
export type { Policy } from './policy.ts';
export {
  heardAt,
  latestVitals,
  limitsOf,
  movedBy,
  newestAt,
  news2Of,
  paceOf,
  paceOfReadings,
} from './queries.ts';
export { plainNews2, profileOf, rejectedCount, screen, skewOf, unheldLevel } from './queries.ts';
export { hasProfile, type LimitChange, type Rules } from './rules.ts';
export { usualSilence } from './troubles.ts';
export { conclusionOf } from './text/explain.ts';
export { type Listing, startWatch, take, takeReading, type Watch, type WatchEvent } from './watch.ts';
