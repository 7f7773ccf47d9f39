// The column types that entities are built from. Each reads the same on SQLite, MySQL and MariaDB, through
// the entity manager and through Kysely: times are integers, and JSON is text.
import { p, Type } from '@mikro-orm/core';

class JsonText<Value> extends Type<Value | null, string | null> {
  override convertToDatabaseValue(value: Value | null): string | null {
    return value === null || value === undefined ? null : JSON.stringify(value);
  }

  override convertToJSValue(text: string | null): Value | null {
    return text === null ? null : (JSON.parse(text) as Value);
  }

  override getColumnType(): string {
    return 'longtext';
  }

  override compareAsType(): string {
    return 'string';
  }

  override ensureComparable(): boolean {
    return false;
  }
}

/** The longest patient key, ward, room, line or other identifier, in characters. */
export const KEY_LENGTH = 120;

export const uuid = () => p.string().length(36);
export const key = () => p.string().length(KEY_LENGTH);
export const word = <Word extends string = string>() => p.string().length(40).$type<Word>();
export const text = () => p.text();
export const count = () => p.integer().unsigned(false);
export const flag = () => p.boolean();
export const time = () => p.bigint('number').unsigned(false);
export const serial = () => p.bigint('number').primary().autoincrement();
export const json = <Value>() => p.type(new JsonText<Value>()).$type<Value>();
