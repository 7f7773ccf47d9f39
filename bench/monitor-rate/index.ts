// The usual load and more: patients whose monitors send every second, and an AI that takes 5 to 30 s.
import { attention, boards, challenger, restart, start, takeover } from './cases.ts';
import { costs } from './costs.ts';

const steady =
  (profile, table, usual) =>
  ({ patients = usual, minutes = 2 }) =>
    // At 10,000 the bare loop would take a core from what is measured.
    costs({ profile, table, patients, minutes, withBareLoop: patients <= 2000 });

export const PARTS = {
  usual: steady('cluster', 'wide', 200),
  'usual-embedded': steady('embedded', 'wide', 200),
  'usual-long': steady('cluster', 'long', 200),
  'usual-long-embedded': steady('embedded', 'long', 200),
  large: steady('cluster', 'wide', 2000),
  'large-embedded': steady('embedded', 'wide', 2000),
  largest: steady('cluster', 'wide', 10_000),
  attention,
  boards,
  challenger,
  start,
  takeover,
  restart,
};

export async function monitorRate({ parts = Object.keys(PARTS), ...options }) {
  const rows = [];
  for (const part of parts) {
    rows.push(...[await PARTS[part](options)].flat());
    console.error(JSON.stringify(rows.at(-1)));
  }
  return rows;
}
