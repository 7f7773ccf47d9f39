// A replay with an AI beside the rules. What is asked, and when, is decided by the server's own code.
import { seconds } from '../../base/clock.ts';
import { Attention } from '../../care/analysis/attention.ts';
import { bodyOf, rowOf } from '../../care/analysis/request.ts';
import { Chart, type WatchedStay } from '../../care/judge/chart.ts';
import { judge, latestVitals, take } from '../../clinical/index.ts';
import { startTrial } from '../../care/trial/arms.ts';
import { ReadingList } from '../../db/reading-list.ts';
import type { Recording } from '../recordings/recording.ts';
import type { Answered, Asker } from './asker.ts';
import { patientOf, type Replay } from './replay.ts';

/** An answer counts from as many whole seconds after its request as the call took. */
export async function replayWithAi(
  recording: Recording,
  replay: Replay,
  { asker, line }: { asker: Asker; line: string },
  afterReading: () => void,
): Promise<void> {
  const { watch, policy } = replay;
  const patient = patientOf(recording);
  const unasked = { lastLook: null, answeredAt: null, trial: startTrial() };
  const stay: WatchedStay = {
    id: patient.key,
    patient,
    doubt: null,
    listedAt: recording.start,
    endedAt: null,
    watch,
    ...unasked,
  };
  const chart = new Chart(patient.key);
  chart.memory.stay = stay;
  const attention = new Attention();
  let pending: (Answered & { at: number; through: number }) | null = null;

  const askIfDue = async (): Promise<void> => {
    const judgement = judge(watch, policy);
    attention.consider(chart, stay, judgement, policy);
    if (pending || attention.choose(1, new Set(), policy.now).length === 0) return;
    stay.lastLook = { at: policy.now, vitals: judgement.vitals, rulesLevel: judgement.rulesLevel };
    const readings = [...chart.unfiled].filter(({ time }) => time >= chart.currentFrom(policy));
    chart.unfiled = new ReadingList();
    const [start, through] = [readings[0]?.time ?? policy.now, readings.at(-1)?.time ?? policy.now];
    const body = bodyOf(line, patient, [start, through], latestVitals(watch));
    const answered = await asker.ask({
      ...body,
      profile: judgement.profile,
      readings: readings.map((each) => rowOf(each)),
    });
    if (answered)
      pending = { ...answered, at: policy.now + seconds(Math.floor(answered.latencyMs / 1000)), through };
  };

  /** Answers come, and unseen readings fall due, between two readings too. */
  const passUntil = async (time: number): Promise<void> => {
    for (;;) {
      const rested = (stay.lastLook?.at ?? Infinity) + seconds(policy.settings.analysisIntervalSeconds);
      const next = pending?.at ?? (chart.unfiled.length > 0 && rested > policy.now ? rested : Infinity);
      if (next > time || (next === time && !pending)) return;
      replay.passUntil(next);
      if (pending)
        take(
          watch,
          { type: 'answered', conclusion: pending.conclusion, through: pending.through },
          next,
          policy,
        );
      pending = null;
      replay.decide();
      await askIfDue();
    }
  };

  for (const reading of recording.readings) {
    await passUntil(reading.time);
    chart.unfiled.push(reading, reading.time);
    replay.read(reading);
    afterReading();
    await askIfDue();
  }
  await passUntil(recording.end);
}
