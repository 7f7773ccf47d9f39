import { CircleAlert, CircleCheck, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Health, PipelineState } from '../../../../src/base/vocabulary.ts';
import { defineText } from '../../common/text.ts';

const useHealthNames = defineText({
  OK: ['OK', '正常'],
  DEGRADED: ['Degraded', '降级'],
  DOWN: ['Down', '中断'],
});

const HEALTH_LOOKS = {
  OK: ['good', CircleCheck],
  DEGRADED: ['warning', CircleAlert],
  DOWN: ['bad', CircleX],
} as const;

export function HealthTag({ health }: { health: Health }): ReactNode {
  const [tone, Symbol] = HEALTH_LOOKS[health];
  return (
    <span className={`tag ${tone}`}>
      <Symbol />
      {useHealthNames()[health]}
    </span>
  );
}

export const useStateNames = defineText<Record<PipelineState, string>>({
  QUEUED: ['Queued', '排队中'],
  RUNNING: ['Running', '运行中'],
  RETRYING: ['Retrying', '等待重试'],
  DONE: ['Done', '已完成'],
  DEAD: ['Dead', '已失败'],
  REPLAYED: ['Replayed', '已重放'],
  SKIPPED: ['Skipped', '已跳过'],
  CLOSED: ['Closed', '已关闭'],
  CANCELLED: ['Cancelled', '已取消'],
});

const STATE_TONES: Partial<Record<PipelineState, string>> = {
  DONE: 'good',
  RETRYING: 'warning',
  DEAD: 'bad',
};

export function StateTag({ state }: { state: PipelineState }): ReactNode {
  return <span className={`tag ${STATE_TONES[state] ?? ''}`}>{useStateNames()[state]}</span>;
}
