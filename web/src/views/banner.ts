// Trouble that is not the project's: a server that is gone, or a machine with no device.
import { byId } from '../dom';

interface Extras {
  buttons?: HTMLButtonElement[];
  isMild?: boolean;
}

const shown = new Map<string, Extras & { message: string }>();

/** Each source has one message at a time; null takes it away. */
export function setBanner(
  source: 'server' | 'doctor' | 'autosave',
  message: string | null,
  extras: Extras = {},
): void {
  if (message === (shown.get(source)?.message ?? null)) return;
  if (message === null) shown.delete(source);
  else shown.set(source, { message, ...extras });
  const all = [...shown.values()];
  const banner = byId('banner', HTMLParagraphElement);
  banner.replaceChildren(
    [...new Set(all.map((each) => each.message))].join(' '),
    ...all.flatMap(({ buttons }) => buttons ?? []),
  );
  banner.classList.toggle(
    'mild',
    all.every(({ isMild }) => isMild),
  );
  banner.hidden = shown.size === 0;
  document.body.classList.toggle('has-banner', !banner.hidden);
}
