import { z } from 'zod';

export const metricsSchema = z
  .strictObject({
    public: z.boolean().default(false).describe('Serve /metrics without a token.'),
  })
  .prefault({});
export type MetricsConfig = z.infer<typeof metricsSchema>;
