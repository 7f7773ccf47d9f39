import { useQuery } from '@tanstack/react-query';
import DataLoader from 'dataloader';
import type { Alert, Terminal } from '../../../src/client/index.ts';
import { TrendsDocument } from './generated.ts';
import type { Point } from './Sparkline.tsx';
import { useTerminal } from './terminal.ts';

export const TREND_SECONDS = 3600;
const REFRESH_MS = 15_000;

/** Points by vital code, oldest first. */
type Trends = Map<string, Point[]>;

const loaders = new WeakMap<Terminal, DataLoader<string, Trends>>();

/** The cards that ask at about the same time share one request. */
function createLoader(terminal: Terminal): DataLoader<string, Trends> {
  async function load(patientKeys: readonly string[]): Promise<Trends[]> {
    const variables = { patientKeys: [...patientKeys], seconds: TREND_SECONDS };
    const { vitalTrends } = await terminal.request(TrendsDocument, variables);
    return patientKeys.map((key) => {
      const vitals = vitalTrends.find(({ patientKey }) => patientKey === key)?.vitals ?? [];
      return new Map(
        vitals.map(({ code, points }) => [
          code,
          points.map(({ time, value }): Point => [Date.parse(time), value]),
        ]),
      );
    });
  }
  const loader = new DataLoader(load, {
    cache: false,
    maxBatchSize: 100,
    batchScheduleFn: (send) => setTimeout(send, 30),
  });
  loaders.set(terminal, loader);
  return loader;
}

/** The patient's recent vitals. Until they come, or if they cannot, the notice's own values stand alone. */
export function useTrends({ patient, vitals }: Alert): Trends {
  const terminal = useTerminal();
  const { data } = useQuery({
    queryKey: ['trends', patient?.key],
    enabled: patient !== null,
    queryFn: () => (loaders.get(terminal) ?? createLoader(terminal)).load(patient!.key),
    // On the same beat for every card, so that they go on sharing a request.
    refetchInterval: () => REFRESH_MS - (Date.now() % REFRESH_MS),
    structuralSharing: false,
  });

  const trends: Trends = new Map(data);
  for (const { code, time, value } of vitals) {
    const points = trends.get(code) ?? [];
    const at = Date.parse(time);
    if (at > (points.at(-1)?.[0] ?? -Infinity)) trends.set(code, [...points, [at, value]]);
  }
  return trends;
}
