import { seconds } from '../base/clock.ts';
import { DEVICES } from '../care/devices/lane.ts';
import { mirrorDeviceList, readDeviceList } from '../care/devices/placing.ts';
import { findTurns, giveTurns } from '../care/devices/turns.ts';
import type { DevicesConfig } from '../config/devices.ts';
import { openReadOnly } from '../db/foreign/database.ts';
import type { Engine } from '../engine/engine.ts';
import { EVERY_SECOND, type Job } from './job.ts';
import { distrustReloads } from './reloads.ts';

export function deviceJobs(engine: Engine): Job[] {
  const { devices } = engine.config;
  if (!devices) return [];
  if (!devices.defaultPlace)
    engine.log.warn('devices.defaultPlace is not set, so an unplaced device rings nowhere');
  return [
    {
      // For a turn that was ended by a person, as a cancelled diagnosis is.
      name: 'device turns',
      lease: DEVICES,
      every: EVERY_SECOND,
      async run() {
        if ((await findTurns(engine.db.sql, DEVICES)).length > 0)
          await engine.lanes.write(DEVICES, giveTurns);
      },
    },
    { name: 'device places', lease: DEVICES, ...placesJob(engine, devices.places) },
  ];
}

function placesJob(engine: Engine, places: DevicesConfig['places']): Omit<Job, 'name' | 'lease'> {
  // A list that has been taken out of the configuration places nothing.
  if (!places) return { every: () => seconds(60), run: () => mirrorDeviceList(engine, new Map()) };
  const database = openReadOnly(places.url, { timeZone: 'UTC', directory: engine.config.directory });
  const isBelieved = distrustReloads();
  return {
    every: () => seconds(places.refreshSeconds),
    async run() {
      const { spots } = await readDeviceList(database, engine.config, places.query);
      if (isBelieved(spots.size)) await mirrorDeviceList(engine, spots);
    },
    close: () => database.close(),
  };
}
