// What more than one view of the console says.
import { defineText } from '../common/text.ts';

export const useViewNames = defineText({
  health: ['Health', '运行状况'],
  'dead-letters': ['Dead letters', '死信'],
  timeline: ['Patient timeline', '患者时间线'],
  statistics: ['Statistics', '统计'],
  terminals: ['Terminals', '终端'],
  settings: ['Settings', '设置'],
  audit: ['Audit log', '审计日志'],
});
export type ViewName = keyof ReturnType<typeof useViewNames>;

export const useRoleNames = defineText({
  ADMIN: ['Administrator', '管理员'],
  OPERATOR: ['Operator', '运维人员'],
  CLINICIAN: ['Clinician', '临床人员'],
  VIEWER: ['Viewer', '只读用户'],
  TERMINAL: ['Terminal', '终端'],
});

export const useConsoleText = defineText({
  all: ['All', '全部'],
  actions: ['Actions', '操作'],
  details: ['Details', '详情'],
  from: ['From', '开始'],
  to: ['To', '结束'],
  show: ['Show', '查询'],
  time: ['Time', '时间'],
  state: ['State', '状态'],
  patientKey: ['Patient key', '患者编号'],
});
