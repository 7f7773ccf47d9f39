// Whether each crisis rang. A patient has one at most, and the mock analyzer never answers CRITICAL.
import { judge, startWatch, takeReading } from '../../src/clinical/index.ts';
import { DEFAULT_RULES } from '../../src/config/rules.ts';
import { DEFAULT_SETTINGS } from '../../src/config/settings.ts';

const PATIENCE_MS = 30_000;
const CLOCK_SLACK_MS = 10_000;
const LISTING = {
  location: { wardCode: null, roomId: null, deptCode: null },
  age: null,
  profile: null,
  label: '',
  doubt: null,
};
const POLICY = {
  settings: DEFAULT_SETTINGS,
  rules: DEFAULT_RULES,
  locale: 'en',
  hasAi: false,
  aiDown: false,
  listeningSince: null,
  linePace: null,
};

const isCritical = ({ kind, level }) => kind === 'CLINICAL' && level === 'CRITICAL';
const risesIn = (levels) =>
  levels.filter((level, index) => level === 'CRITICAL' && levels[index - 1] !== level).length;

/** The level after each reading, by the pure steps alone, given when each arrived. */
function levelsOf(readings, arrivalOf) {
  const inOrder = readings.toSorted(
    (a, b) => a.seq - b.seq || arrivalOf(a) - arrivalOf(b) || a.time - b.time,
  );
  const watch = startWatch(LISTING, inOrder[0].receivedAt);
  return inOrder.map((reading) => {
    const policy = { ...POLICY, now: reading.receivedAt };
    takeReading(watch, reading, reading.receivedAt, policy);
    return judge(watch, policy).rulesLevel;
  });
}

/** Someone who came and went within an outage was in no ward that Wardbell knew of, so nothing could ring. */
const isStrangerUnderReview = (pipelines, key) =>
  isListedForReview({ pipelines }, { key }) &&
  pipelines.every(({ patientKey, wardCode }) => patientKey !== key || wardCode === null);

/** A chunk does not keep the order of arrival. A stamp that cannot be true is of a clock that had stepped. */
function arrivalsIn({ rows, endedAt }) {
  const committed = new Map(rows.map(({ marker, committedAt }) => [marker, committedAt]));
  return ({ receivedAt, values }) => {
    const committedAt = committed.get(values.marker) ?? receivedAt;
    return receivedAt < committedAt - CLOCK_SLACK_MS || receivedAt > endedAt ? committedAt : receivedAt;
  };
}

export function wrongRings(books) {
  const { stored, notices, pipelines } = books;
  const arrivalOf = arrivalsIn(books);
  const clinical = Object.values(notices)
    .flat()
    .filter(({ kind }) => kind === 'CLINICAL');
  const byPatient = Map.groupBy(clinical, ({ patient }) => patient.key);
  return [...Map.groupBy(stored, ({ patientKey }) => patientKey)].flatMap(([key, readings]) => {
    const own = byPatient.get(key) ?? [];
    const due = risesIn(levelsOf(readings, arrivalOf));
    const rises = risesIn(own.map(({ level }) => level));
    if (due > 0 && !own.some((notice) => isCritical(notice) && notice.rings))
      return isStrangerUnderReview(pipelines, key) ? [] : [`${key}'s crisis never rang`];
    return rises > due ? [`${key} rose to CRITICAL ${rises} times, and should have ${due}`] : [];
  });
}

export const isListedForReview = ({ pipelines }, { key }) =>
  pipelines.some(
    ({ patientKey, record }) => patientKey === key && record?.late && record.level === 'CRITICAL',
  );

/**
 * A terminal shows the last status that it got, until it loses its connection. A crisis that began and ended while
 * it did not show OK may be listed for review in place of ringing.
 */
export const silentCrises = ({ crises, terminals, pipelines, endedAt }) =>
  crises.flatMap(({ patient, writtenAt, lastRowAt }) =>
    terminals
      .filter(
        ({ line, ward }) => writtenAt && line === patient.line && (ward ?? patient.ward) === patient.ward,
      )
      .flatMap(({ name, received, shown }) => {
        const ring = received.find(({ notice }) => isCritical(notice) && notice.patient.key === patient.key);
        const from = writtenAt + PATIENCE_MS;
        const overAt = isListedForReview({ pipelines }, patient) ? Math.max(from + 1, lastRowAt) : endedAt;
        const until = ring?.at ?? overAt;
        const falseOk = shown.find(
          ({ source, at }, index) =>
            source === 'OK' && Math.max(at, from) < Math.min(shown[index + 1]?.at ?? until, until),
        );
        return falseOk
          ? [
              `${name} showed OK while ${patient.key}'s crisis of ${new Date(writtenAt).toISOString()} had not rung`,
            ]
          : [];
      }),
  );
