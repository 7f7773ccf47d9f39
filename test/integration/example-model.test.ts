import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ensureProgram } from '../../scripts/services/index.ts';
import { chanceFor } from '../chaos/chance.ts';
import { ROOT, run } from '../support/command.ts';
import { createStorage } from '../support/storage.ts';

const EXAMPLE = join(ROOT, 'examples/sepsis-model');

/** Two invented days in the Challenge's format. One patient in three turns septic on the second. */
function stayOf(id) {
  const { between } = chanceFor(1, id);
  const rows = Array.from({ length: 48 }, (_, hour) => {
    const ill = Number(id % 3 === 0 && hour >= 36);
    const [hr, resp, sbp] = [between(70, 90) + 22 * ill, between(13, 18) + 5 * ill, between(112, 130)];
    const temp = (between(365, 373) + 12 * ill) / 10;
    return [hr, between(96, 99), temp, sbp, 85, 68, resp, 'NaN', 'NaN', 'NaN', 60, hour + 1, ill].join('|');
  });
  return ['HR|O2Sat|Temp|SBP|MAP|DBP|Resp|EtCO2|FiO2|SaO2|Age|ICULOS|SepsisLabel', ...rows].join('\n');
}

test('the example model is trained, served and compared, and the independent script agrees', async () => {
  await using storage = await createStorage('embedded');
  const here = { cwd: storage.folder };
  for (let index = 0; index < 15; index++)
    for (const id of [index, 100_000 + index])
      writeFileSync(join(storage.folder, `p${String(id).padStart(6, '0')}.psv`), stayOf(id));

  expect(await run(process.execPath, [join(EXAMPLE, 'compare.mjs')], here)).toMatchObject({ code: 0 });

  const checked = await run(await ensureProgram('python3'), [join(EXAMPLE, 'check.py'), '.'], here);
  expect(checked).toMatchObject({ code: 0, stdout: expect.stringMatching(/^onsets +5\.00 +5\.00/m) });
});
