import type { ReactNode } from 'react';
import { Empty, Loaded } from '../../common/States.tsx';
import { defineText } from '../../common/text.ts';
import type { Pages } from '../api.ts';

const useText = defineText({ more: ['Show more', '显示更多'] });

export interface Column<Row> {
  heading: ReactNode;
  cell: (row: Row) => ReactNode;
  /** Numbers go to the right. `fit` takes only the width that it needs, `prose` as much as it can. */
  look?: 'number' | 'fit' | 'prose';
}

interface Props<Row> {
  label: string;
  columns: (Column<Row> | false)[];
  rows: Row[];
}

export function Table<Row extends object>({ label, rows, ...props }: Props<Row>): ReactNode {
  const columns = props.columns.filter((column) => column !== false);
  return (
    // It can scroll sideways, so the keyboard must be able to reach it.
    <div className="table" role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map(({ heading, look }, index) => (
              <th key={index} scope="col" className={look}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, position) => (
            <tr key={'id' in row ? String(row.id) : position}>
              {columns.map(({ cell, look }, index) => (
                <td key={index} className={look}>
                  {cell(row) ?? <span className="muted">–</span>}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function PagedTable<Row extends object>({
  pages,
  empty,
  ...table
}: Omit<Props<Row>, 'rows'> & { pages: Pages<Row>; empty: string }): ReactNode {
  const t = useText();
  return (
    <Loaded query={pages}>
      {(rows) => (
        <>
          {rows.length === 0 ? <Empty>{empty}</Empty> : <Table {...table} rows={rows} />}
          {pages.readMore && (
            <button type="button" className="quiet" onClick={pages.readMore}>
              {t.more}
            </button>
          )}
        </>
      )}
    </Loaded>
  );
}

/** The heading of a column of buttons, which only a screen reader needs. */
export function Unseen({ children }: { children: string }): ReactNode {
  return <span className="visually-hidden">{children}</span>;
}
