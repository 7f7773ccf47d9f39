// Turns the text of a delimited table, wide or long, into recordings.
import Papa from 'papaparse';
import { parseNumber, parseVital } from '../analyzers/rules/values.ts';
import type { Reading, VitalValues } from '../base/vocabulary.ts';
import { findHeader, meaningOf, type Header, type Meaning } from './header.ts';
import { RowError, type ReadOptions } from './options.ts';
import { spanOf, type Recording } from './recording.ts';
import { parseTimes, type TimeCell } from './times.ts';

/** A row, reduced to what it says. */
interface Row extends TimeCell {
  values: VitalValues;
  cuff: VitalValues;
  age?: number;
  profile?: string;
  label?: boolean;
}

export interface Table {
  /** By the patient column's text, which is empty if there is none. */
  patients: Map<string, Omit<Recording, 'file' | 'patient'>>;
  hasLabel: boolean;
}

const UNIT_SUFFIX = /\s*(%|bpm|\/min|mmhg|°?c|℃|°?f)$/i;

function readVital(code: string, text: string, row: number): number | undefined {
  // No vital runs into the thousands, so a comma is always a decimal one.
  const value =
    parseVital(code, text) ?? parseNumber(text.replace(UNIT_SUFFIX, '').replace(',', '.').replace('−', '-'));
  if (value !== undefined || !/\d/.test(text)) return value;
  throw new RowError(
    row,
    `"${text.slice(0, 40)}" is not a value for ${code}. Write a number, or leave it empty.`,
  );
}

/** Of two values for one vital the later stands, unless it is the 0 of an idle sensor. */
function offer(values: VitalValues, code: string, value: number | undefined): void {
  if (
    value !== undefined &&
    (value !== 0 || !(code in values) || code === 'oxygen' || code === 'consciousness')
  ) {
    values[code] = value;
  }
}

function takeCell(row: Row, meaning: Meaning, cell = ''): void {
  const text = cell.trim();
  if (text === '' || text === 'NaN') return;
  if (meaning.kind === 'vital') {
    const value = readVital(meaning.code, text, row.row);
    const converted =
      value !== undefined && meaning.fahrenheit ? Math.round((value - 32) / 0.018) / 100 : value;
    offer(meaning.cuff ? row.cuff : row.values, meaning.code, converted);
  } else if (meaning.kind === 'pressures') {
    const [systolic = '', diastolic = ''] = text.split('/');
    offer(row.cuff, 'sbp', readVital('sbp', systolic, row.row));
    offer(row.cuff, 'dbp', readVital('dbp', diastolic, row.row));
  } else if (meaning.kind === 'age') {
    const age = parseNumber(text.replace(/\+$/, ''));
    if (age !== undefined && age >= 0) row.age = age;
  } else if (meaning.kind === 'profile') row.profile = text;
  else row.label = (parseNumber(text) ?? Number(/^(true|yes|y|x|是)$/i.test(text))) > 0;
}

function readRows(text: string, header: Header, options: ReadOptions): Map<string, Row[]> {
  const patients = new Map<string, Row[]>();
  const parameters = new Map<string, Meaning | undefined>();
  const timeOf = (cells: string[]): string =>
    header.time
      .map((column) => cells[column]?.trim() ?? '')
      .join(' ')
      .trim();
  const heading = timeOf(header.names);
  let number = 0;
  let patient = '';

  const step = ({ data: cells, errors: [error] }: Papa.ParseStepResult<string[]>): void => {
    if (number++ <= header.row) return;
    if (error) throw new RowError(number, 'a quotation mark is not closed.');
    const row: Row = { row: number, text: timeOf(cells), values: {}, cuff: {} };
    if (row.text === heading || cells[0]?.startsWith('#')) return;
    if (cells.length > header.names.length && cells.slice(header.names.length).some((cell) => cell.trim())) {
      throw new RowError(
        number,
        'this row has more cells than the header. Put decimal commas in quotation marks.',
      );
    }
    for (const [column, meaning] of header.meanings) takeCell(row, meaning, cells[column]);
    if (header.long) {
      const name = cells[header.long.name] ?? '';
      if (!parameters.has(name)) parameters.set(name, meaningOf(name, options));
      const meaning = parameters.get(name);
      if (meaning) takeCell(row, meaning, cells[header.long.value]);
    }
    // Empty rows, and notes under the table.
    const isNote = !/^[+-]?\d|\d:\d\d/.test(row.text) || cells.filter((cell) => cell.trim()).length < 2;
    if (
      Object.keys(row.values).length + Object.keys(row.cuff).length === 0 &&
      isNote &&
      !/^[\d\s:./-]+$/.test(row.text)
    )
      return;
    if (row.text === '') throw new RowError(number, 'this row has vitals but no time.');
    if (header.patient !== undefined) patient = cells[header.patient]?.trim() || patient;
    const rows = patients.get(patient) ?? [];
    patients.set(patient, rows);
    rows.push(row);
  };
  Papa.parse<string[]>(text, { delimiter: header.delimiter, newline: '\n', step });
  return patients;
}

/** An arterial line is believed over a cuff. */
function readingOf(time: number, rows: Row[]): Reading {
  const values: VitalValues = {};
  for (const source of [...rows.map((row) => row.cuff), ...rows.map((row) => row.values)]) {
    for (const [code, value] of Object.entries(source)) offer(values, code, value);
  }
  return { time, values };
}

function recordingOf(rows: Row[], header: Header, options: ReadOptions): Omit<Recording, 'file' | 'patient'> {
  const times = parseTimes(rows, header.names[header.time.at(-1) ?? 0] ?? '', options);
  const timed = rows
    .map((row, index) => ({ row, time: times[index] ?? 0 }))
    .toSorted((a, b) => a.time - b.time);
  const readings = header.long
    ? [...Map.groupBy(timed, ({ time }) => time)].map(([time, group]) =>
        readingOf(
          time,
          group.map(({ row }) => row),
        ),
      )
    : timed.map(({ row, time }) => readingOf(time, [row]));
  const labelled = timed.filter(({ row }) => row.label !== undefined || !header.long);
  return {
    ...spanOf(readings),
    age: rows.find(({ age }) => age !== undefined)?.age ?? null,
    profile: rows.find(({ profile }) => profile)?.profile ?? null,
    labelledAt: labelled
      .filter(({ row }, index) => row.label && !labelled[index - 1]?.row.label)
      .map(({ time }) => time),
  };
}

/** Undefined for a text that is no table of vitals. */
export function readTable(saved: string, options: ReadOptions): Table | undefined {
  const text = saved.replace(/\r\n?/g, '\n');
  const header = findHeader(text, options);
  if (!header) return undefined;
  const patients = [...readRows(text, header, options)];
  return {
    patients: new Map(patients.map(([patient, rows]) => [patient, recordingOf(rows, header, options)])),
    hasLabel:
      header.meanings.some(([, { kind }]) => kind === 'label') ||
      patients.some(([, rows]) => rows.some(({ label }) => label !== undefined)),
  };
}
