import { expect, test } from 'vitest';
import { acknowledge, startHospital } from '../support/hospital.ts';

test('a NUL in a note or a staff id does not keep an alert from being acknowledged', async () => {
  await using hospital = await startHospital();
  const terminal = await hospital.terminal();
  hospital.admit('P1');
  await hospital.assess('P1', 'HIGH');

  await acknowledge(terminal, await terminal.feed().next(), { note: 'Seen\0 to', staffId: 'N\0-7' });

  expect((await terminal.request('{ alerts { nodes { state staffId } } }')).alerts.nodes).toEqual([
    { state: 'ACKNOWLEDGED', staffId: expect.stringMatching(/^N.-7$/) },
  ]);
});

test('a NUL in one patient’s bed or ward stops nobody’s alerts', async () => {
  await using hospital = await startHospital();
  const feed = await (await hospital.terminal()).feed().ready();
  hospital.admit('P1', { bed: Buffer.from('7\0'), ward: Buffer.from('W1\0') });
  hospital.admit('P2');

  for (const key of ['P1', 'P2']) await hospital.assess(key, 'HIGH');
  for (const step of [1, 1]) await hospital.advance(step);

  for (const key of ['P1', 'P2']) await feed.next({ patient: { key } });
  expect(await hospital.status()).toMatchObject({ source: 'OK', headSeq: 2 });
});
