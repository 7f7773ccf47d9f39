import { Component, type ReactNode } from 'react';
import { defineText } from './text.ts';

const useText = defineText({
  broken: ['This page has stopped working. It shows no alerts.', '页面已停止工作，不会显示任何警报。'],
  reload: ['Reload', '重新加载'],
});

function Broken(): ReactNode {
  const t = useText();
  return (
    <main className="broken" role="alert">
      <h1>{t.broken}</h1>
      <button type="button" onClick={() => location.reload()}>
        {t.reload}
      </button>
    </main>
  );
}

/** Without it React would leave a blank page, which from across a room looks like a quiet ward. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    return this.state.failed ? <Broken /> : this.props.children;
  }
}
