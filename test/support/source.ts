import { DatabaseSync } from 'node:sqlite';

const VITALS = ['hr', 'spo2', 'rr', 'sbp', 'map', 'temp'];
export const NORMAL = { hr: 75, spo2: 98, rr: 14, sbp: 120, temp: 36.8 };

/** A hospital's database in SQLite, whose one pair of tables serves every line. */
export function createSource(file, clock) {
  const db = new DatabaseSync(file, { timeout: 5000 });
  db.exec(`pragma journal_mode = wal; pragma synchronous = off;
    create table patient (pid text, line text, name, ward, room, bed, age, profile, person, nurses, primary key (line, pid));
    create table vital (id integer primary key, line text, pid text, taken_at text, ${VITALS.join(', ')});
    create index vital_by_time on vital (taken_at); create index vital_by_patient on vital (pid, taken_at)`);
  const lineOf = new Map();
  const insert = (table, row) =>
    db
      .prepare(
        `replace into ${table} (${Object.keys(row).join()}) values (${Object.keys(row)
          .map(() => '?')
          .join()})`,
      )
      .run(...Object.values(row));

  return {
    db,
    configOf: (line, { arrival = true, ...others } = {}) => ({
      url: `sqlite:${file}`,
      timeZone: 'UTC',
      patients: `SELECT pid AS patient_key, name AS patient_name, ward AS ward_code, room AS room_id, bed AS bed_no,
        age, profile, person AS person_key, nurses AS recipient_ids FROM patient WHERE line = '${line}'`,
      vitals: `SELECT ${arrival ? 'id AS arrival,' : ''} pid AS patient_key, taken_at AS record_time, ${VITALS.join()}
        FROM vital WHERE line = '${line}'`,
      ...others,
    }),
    /** Again with other columns, it moves the patient. */
    admit(pid, columns = {}) {
      const row = { pid, line: 'ICU', name: `Name of ${pid}`, ward: 'W1', bed: '7', age: 60, ...columns };
      lineOf.set(pid, row.line);
      insert('patient', row);
    },
    discharge: (pid) => db.prepare('delete from patient where pid = ?').run(pid),
    /** `values` may also set `id` or `taken_at`. Returns the row's id. */
    chart(pid, values = NORMAL, { secondsAgo = 0 } = {}) {
      const taken_at = new Date(clock.now() - secondsAgo * 1000).toISOString();
      return insert('vital', { pid, line: lineOf.get(pid) ?? 'ICU', taken_at, ...values }).lastInsertRowid;
    },
    [Symbol.dispose]: () => db.close(),
  };
}
