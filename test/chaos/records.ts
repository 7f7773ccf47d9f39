// What Wardbell itself says happened, read through its API as an operator would.
import { LINES } from './site.ts';
import { NOTICE } from './terminal.ts';

export const LANES = [...LINES, 'devices'];
export const UNFINISHED = ['QUEUED', 'RUNNING', 'RETRYING'];

const PAGE = 'pageInfo { hasNextPage endCursor }';
const PIPELINE =
  'id state patientKey wardCode readingCount record { level summary late } log { stage at detail }';

async function everyPage(admin, query, variables) {
  const nodes = [];
  for (let after; ;) {
    const { page } = await admin.request(query, { ...variables, after });
    nodes.push(...page.nodes);
    if (!page.pageInfo.hasNextPage) return nodes;
    after = page.pageInfo.endCursor;
  }
}

export async function readPipelines(admin, { lanes = LANES, states, fields = PIPELINE } = {}) {
  const query = `query ($lane: String, $states: [PipelineState!], $after: String) {
    page: pipelines(productLine: $lane, states: $states, first: 200, after: $after) { nodes { ${fields} } ${PAGE} } }`;
  const ofLane = async (lane) =>
    (await everyPage(admin, query, { lane, states })).map((node) => ({ ...node, lane }));
  return (await Promise.all(lanes.map(ofLane))).flat();
}

export async function readNotices(admin) {
  const query = `query ($line: String, $after: String) {
    page: notices(productLine: $line, afterSeq: 0, first: 200, after: $after) { nodes { ${NOTICE} } ${PAGE} } }`;
  const notices = {};
  for (const line of LINES) notices[line] = await everyPage(admin, query, { line });
  return notices;
}

export function readMessages(admin) {
  const query = `query ($after: String) {
    page: channelMessages(first: 200, after: $after) { nodes { alertId step noticeSeq state queuedAt } ${PAGE} } }`;
  return everyPage(admin, query);
}

export async function readTasks(admin, alarms) {
  const query =
    'query ($alarmId: String!) { diagnosisTask(alarmId: $alarmId) { state pipelineId diagnosis { summary } } }';
  const tasks = new Map();
  for (const { alarmId } of alarms)
    tasks.set(alarmId, (await admin.request(query, { alarmId })).diagnosisTask);
  return tasks;
}

/** An analyzer that answers 401 is not retried, so its pipelines wait for an operator. Returns how many. */
export async function replayDead(admin) {
  const dead = (await readPipelines(admin, { states: ['DEAD'], fields: 'id' })).slice(0, 200);
  const replay =
    'mutation ($ids: [ID!]!) { replayPipelines(ids: $ids, reason: "The analyzer is back") { id } }';
  for (const ofLane of Map.groupBy(dead, ({ lane }) => lane).values()) {
    await admin.request(replay, { ids: ofLane.map(({ id }) => id) });
  }
  return dead.length;
}

/** How many readings Wardbell says that the analyzer never got round to. */
export async function readUnseen(admin) {
  const fields = LINES.map((line) => `${line}: lineStatus(productLine: "${line}") { unseenReadings }`);
  const statuses = Object.values(await admin.request(`{ ${fields.join(' ')} }`));
  return statuses.reduce((sum, { unseenReadings }) => sum + unseenReadings, 0);
}
