import type { Conclusion, Finding, Level, Locale } from '../../base/vocabulary.ts';
import type { Profile, Rules } from '../../config/rules.ts';
import { totalOf, type Side } from './news2.ts';
import { appliesRules, type Breach, type Score } from './score.ts';

interface Wording {
  /** Each vital's name and unit. */
  vitals: Record<string, [string, string]>;
  oxygen: string;
  consciousness: string[];
  comma: string;
  stop: string;
  past: Record<Side, (reading: string, limit: number) => string>;
  news2: (total: number, parameters: string) => string;
  notApplied: string;
  uninformed: string;
  withinLimits: string;
  suggestions: Partial<Record<Level, string>>;
}

const WORDING: Record<Locale, Wording> = {
  en: {
    vitals: {
      hr: ['Heart rate', '/min'],
      pulse: ['Pulse', '/min'],
      spo2: ['SpO2', '%'],
      rr: ['Respiration', '/min'],
      sbp: ['Systolic', ' mmHg'],
      dbp: ['Diastolic', ' mmHg'],
      map: ['MAP', ' mmHg'],
      temp: ['Temperature', ' °C'],
      etco2: ['EtCO2', ' mmHg'],
    },
    oxygen: 'On oxygen',
    consciousness: ['Alert', 'New confusion', 'Responds to voice', 'Responds to pain', 'Unresponsive'],
    comma: ', ',
    stop: '. ',
    past: {
      LOW: (reading, limit) => `${reading} (below ${limit})`,
      HIGH: (reading, limit) => `${reading} (above ${limit})`,
    },
    news2: (total, parameters) => `NEWS2 ${total}${parameters && `: ${parameters}`}`,
    notApplied: 'Rules not applied',
    uninformed: 'No vital to score',
    withinLimits: 'Within critical limits',
    suggestions: {
      MEDIUM: 'Ask a clinician for an urgent review',
      HIGH: 'Assess the patient now and repeat the measurements',
      CRITICAL: 'Go to the patient now',
    },
  },
  'zh-CN': {
    vitals: {
      hr: ['心率', ' 次/分'],
      pulse: ['脉搏', ' 次/分'],
      spo2: ['血氧饱和度', '%'],
      rr: ['呼吸', ' 次/分'],
      sbp: ['收缩压', ' mmHg'],
      dbp: ['舒张压', ' mmHg'],
      map: ['平均动脉压', ' mmHg'],
      temp: ['体温', ' °C'],
      etco2: ['呼气末二氧化碳', ' mmHg'],
    },
    oxygen: '吸氧中',
    consciousness: ['清醒', '新发意识模糊', '对声音有反应', '对疼痛有反应', '无反应'],
    comma: '，',
    stop: '。',
    past: {
      LOW: (reading, limit) => `${reading}（低于 ${limit}）`,
      HIGH: (reading, limit) => `${reading}（高于 ${limit}）`,
    },
    news2: (total, parameters) => `NEWS2 评分 ${total}${parameters && `：${parameters}`}`,
    notApplied: '未应用规则',
    uninformed: '没有可评分的生命体征',
    withinLimits: '未超出危急限值',
    suggestions: { MEDIUM: '请医生尽快评估', HIGH: '立即评估患者并复测', CRITICAL: '立即到床旁查看患者' },
  },
};

export const vitalName = (code: string, locale: Locale): string => WORDING[locale].vitals[code]?.[0] ?? code;

/** One code per vital and side, whether NEWS2 or a limit found it, so that recovery never looks like a new finding. */
export function findingCode({ code, side }: { code: string; side: Side }): string {
  return code === 'consciousness' ? 'NOT_ALERT' : `${code.toUpperCase()}_${side}`;
}

function describe({ code, value }: { code: string; value: number }, words: Wording): string {
  if (code === 'oxygen') return words.oxygen;
  const state = code === 'consciousness' ? words.consciousness[value] : undefined;
  const [name, unit] = words.vitals[code] ?? [code, ''];
  return state ?? `${name} ${Math.round(value * 10) / 10}${unit}`;
}

/** Puts a score into words. */
export function explain(score: Score, profile: Profile, rules: Rules, locale: Locale): Conclusion {
  const words = WORDING[locale];
  const past = (breach: Breach): string => words.past[breach.side](describe(breach, words), breach.limit);
  const scoring = score.parameters
    .filter(({ code, points }) => points > 0 && !score.breaches.some((breach) => breach.code === code))
    .toSorted((a, b) => b.points - a.points);
  const findings: Finding[] = [
    ...score.breaches.map((breach) => ({ code: findingCode(breach), text: past(breach) })),
    ...scoring
      .filter(({ points }) => points >= rules.news2Single)
      .map((parameter) => ({ code: findingCode(parameter), text: describe(parameter, words) })),
  ];

  const sentences = score.breaches.map(past);
  if (score.parameters.length > 0) {
    const parameters = scoring.map((parameter) => describe(parameter, words)).join(words.comma);
    sentences.push(words.news2(totalOf(score.parameters), parameters));
  }
  const nothingFound = score.informed ? words.withinLimits : words.uninformed;
  const suggestion = words.suggestions[score.level];
  return {
    level: score.level,
    summary: sentences.join(words.stop) || (appliesRules(profile) ? nothingFound : words.notApplied),
    findings,
    suggestions: suggestion ? [suggestion] : [],
    confidence: null,
  };
}
