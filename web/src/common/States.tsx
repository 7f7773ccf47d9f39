// What a view shows in place of its content: loading, empty or failed.
import type { UseQueryResult } from '@tanstack/react-query';
import { CircleAlert, Inbox, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { ApiError } from '../../../src/client/index.ts';
import { defineText } from './text.ts';

const useText = defineText({
  loading: ['Loading…', '正在加载…'],
  retry: ['Try again', '重试'],
});

// The server explains itself in English. Each code gets a lead-in that the reader is sure to understand.
const useErrorText = defineText<Record<string, string>>({
  UNREACHABLE: ['The server cannot be reached.', '无法连接服务器。'],
  UNAVAILABLE: ['The server cannot do this just now.', '服务器暂时无法处理。'],
  UNAUTHENTICATED: ['Not accepted.', '凭据未被接受。'],
  FORBIDDEN: ['Not allowed.', '没有权限。'],
  NOT_FOUND: ['Not found.', '未找到。'],
  BAD_USER_INPUT: ['Check what you entered.', '请检查输入。'],
  CONFLICT: ['Something changed meanwhile.', '情况已发生变化。'],
  RATE_LIMITED: ['Too many attempts.', '尝试次数过多。'],
});

export function useErrorMessage(): (error: Error) => string {
  const leadIns = useErrorText();
  return (error) => {
    const code = error instanceof ApiError ? error.code : '';
    return [leadIns[code], code !== 'UNREACHABLE' && error.message].filter(Boolean).join(' ');
  };
}

export function Loading(): ReactNode {
  return (
    <p className="state" role="status">
      <LoaderCircle className="spinner" />
      {useText().loading}
    </p>
  );
}

export function Empty({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="state">
      <Inbox />
      {children}
    </p>
  );
}

export function Failure({ error, onRetry }: { error: Error | null; onRetry?: () => void }): ReactNode {
  const t = useText();
  const messageOf = useErrorMessage();
  if (!error) return null;
  return (
    <div className="failure" role="alert">
      <CircleAlert />
      <span>{messageOf(error)}</span>
      {onRetry && (
        <button type="button" onClick={onRetry}>
          {t.retry}
        </button>
      )}
    </div>
  );
}

interface LoadedProps<Data> {
  query: Pick<UseQueryResult<Data>, 'data' | 'error'> & { refetch: () => unknown };
  children: (data: Data) => ReactNode;
}

/** When a refresh fails, the last data stays, under the error. */
export function Loaded<Data>({ query: { data, error, refetch }, children }: LoadedProps<Data>): ReactNode {
  return (
    <>
      <Failure error={error} onRetry={() => void refetch()} />
      {data === undefined ? !error && <Loading /> : children(data)}
    </>
  );
}
