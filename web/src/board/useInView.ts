import { type RefCallback, useCallback, useState } from 'react';

/** Whether the element that gets the ref is on screen, or null until the browser has said. */
export function useInView(): [ref: RefCallback<HTMLElement>, inView: boolean | null] {
  const [inView, setInView] = useState<boolean | null>(null);
  const ref = useCallback((element: HTMLElement) => {
    const observer = new IntersectionObserver((entries) => setInView(entries.at(-1)!.isIntersecting));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [ref, inView];
}
