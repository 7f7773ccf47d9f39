import { atLeast, type Conclusion, type Locale, type Reading, type Vital } from '../../base/vocabulary.ts';
import { profileNamed, type Rules } from '../../config/rules.ts';
import { explain } from './explain.ts';
import { scoreTrace } from './score.ts';
import { momentsOf, withReading, type Trace } from './trace.ts';

/**
 * The rules' conclusion on one window of screened readings: that of its worst moment.
 * `latest` supplies the vitals that carry forward into it; those taken after it are ignored.
 * `until` is the time up to which nothing followed it, if that is known.
 */
export function analyzeByRules(
  readings: Reading[],
  latest: Vital[],
  profileName: string,
  rules: Rules,
  locale: Locale,
  until = -Infinity,
): Conclusion {
  const profile = profileNamed(rules, profileName);
  const start = readings.reduce((least, { time }) => Math.min(least, time), Infinity);
  const end = readings.reduce((most, { time }) => Math.max(most, time), -Infinity);
  // A reading that was dated ahead is in `latest` under an earlier time, and must not count twice.
  const isOwn = ({ code, value, time }: Vital): boolean =>
    readings.some((reading) => reading.time >= time && reading.values[code] === value);
  const carried = latest
    .filter((vital) => vital.time <= end && !isOwn(vital))
    .map(({ code, value, time }) => ({ time, values: { [code]: value } }));

  let trace: Trace = {};
  let worst = scoreTrace(trace, end, end, profile, rules);
  for (const moment of momentsOf([...carried, ...readings], Math.max(end, until))) {
    trace = withReading(trace, moment, rules);
    if (moment.time < start) continue;
    const score = scoreTrace(trace, moment.time, moment.until, profile, rules);
    if (atLeast(score.level, worst.level)) worst = score;
  }
  return explain(worst, profile, rules, locale);
}
