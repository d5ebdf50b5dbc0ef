// Trouble that is not the project's: a server that is gone, or a machine with no device.
import { byId } from '../dom';

const messages = new Map<string, string>();

/** Each source has one message at a time; null takes it away. */
export function setBanner(source: 'server' | 'devices' | 'autosave', message: string | null): void {
  if (message === null) messages.delete(source);
  else messages.set(source, message);
  const banner = byId('banner', HTMLParagraphElement);
  banner.textContent = [...new Set(messages.values())].join(' ');
  banner.hidden = messages.size === 0;
}
