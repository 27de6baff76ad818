/** An attachment for what takes the place of the control that had the focus. */
export function focus(element: HTMLElement): void {
  element.focus();
}
