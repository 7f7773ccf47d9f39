import type { Locale } from '../base/vocabulary.ts';
import type { AnalyzerConfig } from '../config/analyzer.ts';
import type { Analyzer } from './analyzer.ts';
import { createHttpAnalyzer } from './http.ts';
import { createModelAnalyzer } from './model-analyzer.ts';

/** `directory` is that of the configuration file, which an adapter's path starts from. */
export function createAnalyzer(
  config: Exclude<AnalyzerConfig, { type: 'rules' }>,
  { directory, locale }: { directory: string; locale: Locale },
): Promise<Analyzer> {
  return config.type === 'http'
    ? createHttpAnalyzer(config, directory)
    : Promise.resolve(createModelAnalyzer(config, locale));
}
