// Whether something has held: the newest sample shows it, and so do most since one that did a whole hold ago.

/** Its size does not grow with the hold or the pace. */
export interface Tally {
  /** Samples that showed it, less those that did not. */
  lead: number;
  /** Some of those that showed it, oldest first, each with the lead before it. */
  marks: [time: number, lead: number][];
  lastTime: number;
  lastVote: number;
}

const MARKS_PER_HOLD = 15;

export const startTally = (): Tally => ({ lead: 0, marks: [], lastTime: 0, lastVote: 0 });

/** Moves what it has counted along with a clock that has jumped. */
export function shift(tally: Tally, by: number): void {
  for (const mark of tally.marks) mark[0] += by;
  tally.lastTime += by;
}

/** Counts a sample, and tells whether what it shows has now held. */
export function count(tally: Tally, shows: boolean, time: number, hold: number): boolean {
  const { marks } = tally;
  if (time < tally.lastTime) marks.length = 0;
  // A second value for one time is a correction.
  if (time === tally.lastTime) {
    tally.lead -= tally.lastVote;
    if (marks.at(-1)?.[0] === time) marks.pop();
  }
  const newest = marks.at(-1);
  if (shows && (!newest || (time - newest[0]) * MARKS_PER_HOLD >= hold)) marks.push([time, tally.lead]);
  tally.lastTime = time;
  tally.lastVote = shows ? 1 : -1;
  tally.lead += tally.lastVote;

  while ((marks[1]?.[0] ?? Infinity) <= time - hold) marks.shift();
  const [anchor] = marks;
  if (!anchor || anchor[0] > time - hold) return false;
  if (marks.length === 1 && tally.lead < anchor[1]) marks.length = 0;
  return shows && tally.lead > anchor[1];
}
