import { fireEvent, screen } from '@testing-library/svelte';
import userEvent from '@testing-library/user-event';
import { expect, test, vi } from 'vitest';
import type { NewFile } from '../src/protocol';
import { FakeSkippy, conversation, message, receipt, refuse, settle } from './fake';
import { press, show } from './person';

const info = (name: string) => ({
  id: `id of ${name}`,
  name,
  size: 2500,
  at: '2026-03-01T09:00:00Z',
});
const file = (name: string) => new File(['£240'], name);

async function withFiles() {
  const skippy = new FakeSkippy();
  skippy.routes['POST /api/files'] = (body) => info((body as NewFile).name);
  return show(skippy);
}

test('files that are picked, dropped and pasted go with the message', async () => {
  const skippy = await withFiles();
  await userEvent.upload(screen.getByTestId('attach'), file('picked.txt'));
  await fireEvent.drop(window, { dataTransfer: { files: [file('dropped.txt')] } });
  const clipboardData = { files: [file('pasted.png')], types: ['Files'] };
  await fireEvent.paste(screen.getByTestId('composer'), { clipboardData });
  await press('Send');

  await vi.waitFor(() => skippy.last('/api/chat'));
  expect(skippy.posted('/api/files')[0]).toEqual({ name: 'picked.txt', base64: 'wqMyNDA=' });
  expect(skippy.last('/api/chat').route.body).toMatchObject({
    files: ['id of picked.txt', 'id of dropped.txt', 'id of pasted.png'],
  });
});

test('a message waits for its file, and does not go without one that is unreadable', async () => {
  const skippy = await withFiles();
  const encrypted = {
    code: 'invalid',
    message: 'pay.pdf could not be read. It is encrypted.',
  } as const;
  let answer = (): unknown => null;
  skippy.routes['POST /api/files'] = () =>
    new Promise((resolve) => (answer = () => resolve(refuse(encrypted)())));
  await userEvent.upload(screen.getByTestId('attach'), file('pay.pdf'));
  await userEvent.type(screen.getByTestId('composer'), 'Sum it up{Enter}');
  await vi.waitFor(() => expect(skippy.posted('/api/files')).toHaveLength(1));
  answer();

  expect(await screen.findByRole('alert')).toHaveTextContent(encrypted.message);
  expect(() => skippy.last('/api/chat')).toThrow();
  await press('Remove pay.pdf');
  await press('Send');
  expect(skippy.last('/api/chat').route.body).toMatchObject({ text: 'Sum it up' });
});

test('each card opens its own file, and a name is only text', async () => {
  const skippy = new FakeSkippy();
  const [sent, handed] = [info('<img src=x>.txt'), info('Budget.xlsx')];
  skippy.routes['GET /api/file-info'] = () => handed;
  skippy.conversations = [conversation('kitchen')];
  skippy.messages = [
    message(1, 't', 'user', sent.name, { files: [sent] }),
    message(2, 't', 'assistant', 'Here.', {
      receipts: [receipt('r', { kind: 'file', itemId: handed.id })],
    }),
  ];
  await show(skippy);
  await settle();

  expect(screen.getAllByTestId('file-name').map((it) => it.textContent)).toEqual([
    sent.name,
    handed.name,
  ]);
  expect(screen.getAllByTestId('message-text')).toHaveLength(1);
  for (const button of screen.getAllByTestId('file-open')) await userEvent.click(button);
  expect(skippy.opened).toEqual([sent.id, handed.id]);
});

test('a file that is removed while it is read is discarded, and sends no later draft', async () => {
  const skippy = await withFiles();
  let answer = (): unknown => null;
  skippy.routes['POST /api/files'] = () =>
    new Promise((resolve) => (answer = () => resolve(info('slow.pdf'))));
  skippy.routes['POST /api/file-discard'] = () => null;
  await userEvent.upload(screen.getByTestId('attach'), file('slow.pdf'));
  await userEvent.type(screen.getByTestId('composer'), 'Half a thou{Enter}');
  await press('Remove slow.pdf');
  answer();

  await vi.waitFor(() =>
    expect(skippy.posted('/api/file-discard')).toEqual([{ id: 'id of slow.pdf' }]),
  );
  await settle();
  expect(screen.getByTestId('composer')).toHaveValue('Half a thou');
});
