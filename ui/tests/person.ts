// What a person does at the screen.

import { fireEvent, render, screen } from '@testing-library/svelte';
import userEvent from '@testing-library/user-event';
import { onTestFinished, vi } from 'vitest';
import Shell from '../src/components/Shell.svelte';
import { App, type Tab } from '../src/state/app.svelte';
import { FakeSkippy, settle } from './fake';

export async function show(skippy = new FakeSkippy(), tab?: Tab) {
  render(Shell, { app: new App(skippy.api) });
  await skippy.connect();
  if (tab) await goTo(tab);
  return skippy;
}

async function click(element: HTMLElement) {
  await userEvent.click(element);
  await settle();
}

export const goTo = (tab: Tab) => click(screen.getByTestId(`tab-${tab}`));
export const press = (name: string | RegExp) => click(screen.getByRole('button', { name }));
export const choose = (name: string | RegExp) => click(screen.getByRole('radio', { name }));
export const tick = (name: string) => click(screen.getByRole('checkbox', { name }));

export const fill = (label: string, value: string) =>
  fireEvent.input(screen.getByLabelText(label), { target: { value } });

export async function set(label: string, value: string) {
  await fireEvent.change(screen.getByLabelText(label), { target: { value } });
  await settle();
}

export const pick = async (label: string, name: string) => {
  await userEvent.selectOptions(screen.getByLabelText(label), name);
  await settle();
};

export const titles = () => screen.queryAllByTestId('item-title').map((it) => it.textContent);

/** It is then 9 AM on Friday 6 March in Auckland, where the person is, and Thursday in UTC. */
export function stopTheClock() {
  vi.setSystemTime('2026-03-05T20:00:00Z');
  onTestFinished(() => void vi.useRealTimers());
}
