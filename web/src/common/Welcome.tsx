import type { ReactNode } from 'react';
import { LanguageButton } from './LanguageButton.tsx';

export function Logo(): ReactNode {
  return <img className="logo" src="favicon.svg" alt="" />;
}

interface Props {
  title: string;
  lead: string;
  elsewhere: { href: string; label: string };
  children: ReactNode;
}

/** The frame of the two pages that ask who you are: pairing a board, and signing in to the console. */
export function Welcome({ title, lead, elsewhere, children }: Props): ReactNode {
  return (
    <main className="welcome">
      <title>{`${title} · Wardbell`}</title>
      <div className="panel">
        <p className="brand">
          <Logo />
          Wardbell
        </p>
        <h1>{title}</h1>
        <p className="muted">{lead}</p>
        {children}
      </div>
      <footer>
        <a href={elsewhere.href}>{elsewhere.label}</a>
        <LanguageButton />
      </footer>
    </main>
  );
}
