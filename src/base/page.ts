import { Refusal } from './errors.ts';

export const MAX_PAGE = 200;
export const DEFAULT_PAGE = 50;

export interface PageArgs {
  first?: number | null;
  after?: string | null;
}

export interface Page<Node> {
  nodes: Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export function pageSize({ first }: PageArgs): number {
  const size = first ?? DEFAULT_PAGE;
  if (size < 0 || size > MAX_PAGE)
    throw new Refusal('BAD_USER_INPUT', `first must be from 0 to ${MAX_PAGE}.`);
  return size;
}

/** `rows` were read with a limit of `size + 1`: the extra one tells that there is a next page. */
export function toPage<Node>(rows: Node[], size: number, cursorOf: (node: Node) => string): Page<Node> {
  const nodes = rows.slice(0, size);
  const last = nodes.at(-1);
  return {
    nodes,
    pageInfo: { hasNextPage: rows.length > size, endCursor: last === undefined ? null : cursorOf(last) },
  };
}

export const badCursor = (): Refusal =>
  new Refusal('CURSOR_INVALID', 'after must be the endCursor of an earlier page.');

/** For lists that are in the order of their UUIDs. */
export function idCursor(after: string): string {
  if (!/^[\da-f-]{36}$/.test(after)) throw badCursor();
  return after;
}
