import type { Named } from '../../../names';

const LETTERS = 'abcdefghijklmnopqrstuvwxyz'.split('');

/** Every language with a code of two letters, by name. `Intl` can name them, but not list them. */
export function languages(): Named<string>[] {
  const names = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
  return LETTERS.flatMap((first) => LETTERS.map((second) => first + second))
    .map((value) => ({ value, name: names.of(value) ?? '' }))
    .filter(({ value, name }) => name && !isRetired(value))
    .sort((a, b) => a.name.localeCompare(b.name));
}

/** Such as `iw`, which is now `he`. */
function isRetired(code: string): boolean {
  const { language } = new Intl.Locale(code);
  return language !== code && language.length === 2;
}
