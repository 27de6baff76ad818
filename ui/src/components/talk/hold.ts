import type { Attachment } from 'svelte/attachments';
import { on } from 'svelte/events';
import type { Thread } from '../../state/thread';

/** What has a use of its own for the space bar. */
const USES_SPACE = 'button, input, select, textarea, summary, dialog';

/** Makes a button one that is held to talk, by a pointer or by the space bar. */
export function holdToTalk({ call, hold }: Thread): Attachment<HTMLElement> {
  return (button) => {
    // The global shortcut holds the call too, and goes on doing so when the window loses focus.
    let held = false;

    function press(): void {
      held = true;
      hold();
    }

    function release(): void {
      if (held) call.release();
      held = false;
    }

    function isForTalking({ code, target }: KeyboardEvent): boolean {
      const isFree = target instanceof Element && !target.closest(USES_SPACE);
      return code === 'Space' && (target === button || (call.active && isFree));
    }

    const listeners = [
      on(button, 'pointerdown', (event) => {
        if (event.button === 0) press();
      }),
      on(window, 'pointerup', release),
      on(window, 'pointercancel', release),
      on(window, 'blur', release),
      // A long touch must not open a menu.
      on(button, 'contextmenu', (event) => event.preventDefault()),
      // Enter and a screen reader cannot hold: one click begins, and the next one sends.
      on(button, 'click', ({ detail }) => {
        if (detail === 0) (call.holding ? release : press)();
      }),
      on(window, 'keydown', (event) => {
        if (!isForTalking(event) || event.ctrlKey || event.altKey || event.metaKey) return;
        event.preventDefault();
        if (!event.repeat) press();
      }),
      on(window, 'keyup', (event) => {
        if (isForTalking(event)) event.preventDefault();
        if (event.code === 'Space') release();
      }),
    ];

    return () => {
      for (const stop of listeners) stop();
      release();
    };
  };
}
