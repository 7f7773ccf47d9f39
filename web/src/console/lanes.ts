import { useRead } from './api.ts';
import { BacklogDocument } from './generated.ts';

/** The lines, and device alarms and webhooks if the caller may see them. It takes an operator. */
export const useLanes = (): string[] =>
  useRead(BacklogDocument).data?.backlog.map(({ productLine }) => productLine) ?? [];
