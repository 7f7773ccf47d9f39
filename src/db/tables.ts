import type { InferEntity } from '@mikro-orm/core';
import type { Generated, Kysely, SelectQueryBuilder } from 'kysely';
import type { ENTITIES } from './entities/index.ts';

type Column<Value> = Value extends boolean
  ? 0 | 1
  : Value extends string | number | Uint8Array | null
    ? Value
    : Value extends undefined
      ? never
      : string;

/** An entity as Kysely sees it: flags are 0 or 1, JSON is text, and a numeric id is generated. */
type Table<Entity> = {
  [Name in keyof Entity & string]-?: Name extends 'id'
    ? NonNullable<Entity[Name]> extends number
      ? Generated<number>
      : string
    : Column<Entity[Name]>;
};

export type Tables = { [Name in keyof typeof ENTITIES]: Table<InferEntity<(typeof ENTITIES)[Name]>> };

/** Typed SQL without entities, for hot paths and aggregates. */
export type Sql = Kysely<Tables>;

/** Some of a table's rows, whose columns are yet to be chosen. */
export type Rows<Table extends keyof Tables> = SelectQueryBuilder<Tables, Table, object>;

export const bit = (flag: boolean): 0 | 1 => (flag ? 1 : 0);
