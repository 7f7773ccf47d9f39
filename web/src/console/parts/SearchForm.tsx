import { useQueryClient } from '@tanstack/react-query';
import { Search } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { type Entries, entriesOf, Field } from '../../common/Form.tsx';
import { useConsoleText } from '../words.ts';

/** With no `max`, a year takes six digits, and swallows the hour that is typed after it. */
export function TimeField(props: ComponentProps<typeof Field>): ReactNode {
  return <Field type="datetime-local" max="9999-12-31T23:59" {...props} />;
}

/** What a `TimeField` holds, as the API takes it. */
export const instantOf = (typed: string | undefined): string | undefined =>
  typed && new Date(typed).toISOString();

export function SearchForm({
  onSearch,
  children,
}: {
  onSearch: (entries: Entries) => void;
  children: ReactNode;
}): ReactNode {
  const queries = useQueryClient();
  return (
    <form
      className="filters"
      role="search"
      onSubmit={(event) => {
        event.preventDefault();
        onSearch(entriesOf(event.currentTarget));
        // The same search again means "what is there now?".
        void queries.invalidateQueries({ queryKey: ['console'] });
      }}
    >
      {children}
      <button type="submit" className="primary">
        <Search />
        {useConsoleText().show}
      </button>
    </form>
  );
}
