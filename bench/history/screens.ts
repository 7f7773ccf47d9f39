// Each page of the console in Chromium, from a press on its link until its last answer is drawn.
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { ensureProgram } from '../../scripts/services/index.ts';
import { round } from '../support/measure.ts';

/** A page that has asked nothing for this long is complete. */
const QUIET_MS = 400;

/** Each page is opened with nothing in the browser's cache or MySQL's, and then again. */
export async function timeScreens(url, token) {
  await using browser = await chromium.launch({ executablePath: await ensureProgram('chromium') });
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, locale: 'en-GB' });
  let [waiting, answeredAt] = [0, 0];
  page.on('request', () => waiting++);
  for (const end of ['requestfinished', 'requestfailed'])
    page.on(end, async () => {
      await page
        .evaluate('new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))')
        .catch(() => {});
      [waiting, answeredAt] = [waiting - 1, performance.now()];
    });
  const isComplete = () => waiting === 0 && performance.now() - answeredAt > QUIET_MS;

  await page.goto(`${url}/#/console/keys`);
  await page.getByLabel('Admin token or API key').fill(token);
  await page.keyboard.press('Enter');
  await page.getByRole('navigation').waitFor();
  await sleep(2000);
  async function open(link) {
    await link.focus();
    const pressedAt = (answeredAt = performance.now());
    await page.keyboard.press('Enter');
    while (!isComplete()) await sleep(20);
    return round(answeredAt - pressedAt);
  }
  const links = await page.getByRole('navigation').getByRole('link').all();
  const rows = [];
  for (const link of links)
    rows.push({ read: `console: ${await link.innerText()}`, 'first ms': await open(link), target: 500 });
  for (const [index, link] of links.entries()) rows[index]['again ms'] = await open(link);
  return rows;
}
