import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { Bell, Check } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { TerminalState } from '../../../src/client/index.ts';
import { Dialog } from '../common/Dialog.tsx';
import { useFormats } from '../common/format.ts';
import { LevelBadge } from '../common/Level.tsx';
import { Empty, Failure, Loaded } from '../common/States.tsx';
import { defineText } from '../common/text.ts';
import { useEventNames } from '../common/words.ts';
import { MarkReadDocument, UnreadCountDocument, UnreadDocument } from './generated.ts';
import { KnownNames, Prose } from './names.tsx';
import { useTerminal } from './terminal.ts';
import { useRefreshOn } from './useRefreshOn.ts';
import { Who } from './Who.tsx';

const useText = defineText({
  unread: ['Unread', '未读'],
  title: ['Unread notices', '未读通知'],
  none: ['Everything that rang has been read.', '所有响过的通知均已读。'],
  markRead: ['Mark as read', '标为已读'],
  markShown: [
    (count: number) => `Mark these ${count} as read`,
    (count: number) => `将这 ${count} 条标为已读`,
  ],
  note: ['Reading a notice does not acknowledge its alert.', '标为已读不等于确认警报。'],
});

export function Unread({ state: { cursor, connection } }: { state: TerminalState }): ReactNode {
  const t = useText();
  const terminal = useTerminal();
  const [open, setOpen] = useState(false);
  const { data: count = 0 } = useQuery({
    queryKey: ['unread', 'count'],
    queryFn: async () => (await terminal.request(UnreadCountDocument)).unreadNotices.totalCount,
  });
  useRefreshOn('unread', `${connection} ${cursor}`);

  return (
    <>
      <button type="button" className="quiet" onClick={() => setOpen(true)}>
        <Bell />
        <span className="optional">{t.unread}</span>
        {count > 0 && <span className="count">{count}</span>}
      </button>
      {open && (
        <Dialog title={t.title} shape="drawer" onClose={() => setOpen(false)}>
          <UnreadList />
        </Dialog>
      )}
    </>
  );
}

function UnreadList(): ReactNode {
  const t = useText();
  const events = useEventNames();
  const format = useFormats();
  const terminal = useTerminal();
  const queries = useQueryClient();
  const query = useQuery({
    queryKey: ['unread', 'list'],
    queryFn: async () => (await terminal.request(UnreadDocument)).unreadNotices.nodes,
  });
  const marking = useMutation({
    mutationFn: (noticeIds: string[]) => terminal.request(MarkReadDocument, { noticeIds }),
    onSuccess: () => queries.invalidateQueries({ queryKey: ['unread'] }),
  });

  return (
    <Loaded query={query}>
      {(notices) =>
        notices.length === 0 ? (
          <Empty>{t.none}</Empty>
        ) : (
          <KnownNames notices={notices}>
            <p className="muted">{t.note}</p>
            <button type="button" onClick={() => marking.mutate(notices.map(({ id }) => id))}>
              {t.markShown(notices.length)}
            </button>
            <Failure error={marking.error} />
            <ul className="unread">
              {notices.map((notice) => (
                <li key={notice.id}>
                  <div className="stack tight">
                    <p className="row">
                      <LevelBadge level={notice.level} />
                      <Who subject={notice} />
                    </p>
                    <p>
                      <Prose>{notice.summary}</Prose>
                    </p>
                    <p className="caption">
                      {events[notice.event]} · {format.dayAndTime(notice.createdAt)}
                    </p>
                  </div>
                  <button
                    type="button"
                    className="icon"
                    aria-label={t.markRead}
                    onClick={() => marking.mutate([notice.id])}
                  >
                    <Check />
                  </button>
                </li>
              ))}
            </ul>
          </KnownNames>
        )
      }
    </Loaded>
  );
}
