/** An attachment for what takes the place of the control that had the focus. */
export function focus(element: HTMLElement): void {
  element.focus();
}

/** An attachment that keeps the focus nearby when the control that had it is taken away. */
export function holdFocus(page: HTMLElement): () => void {
  let held: HTMLElement | null = null;
  let home: HTMLElement | null = null;
  const remember = ({ target }: FocusEvent): void => {
    held = target instanceof HTMLElement ? target : null;
    home = held?.parentElement?.closest('section[tabindex]') ?? null;
  };
  const observer = new MutationObserver(() => {
    if (!held || held.isConnected || document.activeElement !== document.body) return;
    (home?.isConnected ? home : page).focus({ preventScroll: true });
  });
  page.addEventListener('focusin', remember);
  observer.observe(page, { childList: true, subtree: true });
  return () => observer.disconnect();
}
