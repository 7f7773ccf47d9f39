// Translates to and from the JSON of this hospital's AI.
const LEVELS = { 无: 'NONE', 低危: 'LOW', 中危: 'MEDIUM', 高危: 'HIGH', 危急: 'CRITICAL' };

export const toRequest = ({ patientKey, context, readings }) => ({
  visitId: patientKey,
  age: context.age,
  signs: readings.flatMap(({ time, values }) =>
    Object.entries(values).map(([item, value]) => ({ time, item, value })),
  ),
});

// A risk that is not in the table leaves the level out, which is a failed attempt and never NONE.
export const fromResponse = ({ data }) => ({
  level: LEVELS[data.risk],
  summary: data.conclusion,
  suggestions: data.advice,
});
