import '@testing-library/jest-dom/vitest';
import { beforeEach } from 'vitest';

// jsdom has no layout. The window is wide, so the conversation list is on show.
window.matchMedia = (query) =>
  Object.assign(new EventTarget(), { matches: query.includes('min-width') }) as MediaQueryList;
window.ResizeObserver = class {
  observe = () => undefined;
  unobserve = () => undefined;
  disconnect = () => undefined;
};
Element.prototype.scrollIntoView = () => undefined;
HTMLDialogElement.prototype.showModal = function () {
  this.open = true;
};
// Nor can it read a file as a browser does.
Blob.prototype.arrayBuffer = function () {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as ArrayBuffer);
    reader.readAsArrayBuffer(this);
  });
};

beforeEach(() => localStorage.clear());
