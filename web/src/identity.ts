// What the browser tells the server of itself: the token, and which student it is.
import { randomHex } from './bytes';
import { recall, remember } from './preferences';

/** One proxy may show several servers, each under its own path. */
const TOKEN_KEY = `token ${new URL('.', location.href).pathname}`;

/** Takes the token out of the address bar, so that it is not bookmarked or shown on a projector. */
export function adoptToken(): void {
  const token = /^#token=(.+)$/.exec(location.hash)?.[1];
  if (token === undefined) return;
  remember(TOKEN_KEY, token);
  history.replaceState(null, '', location.pathname);
}

export function identityHeaders(): Record<string, string> {
  if (recall('student') === null) remember('student', randomHex());
  return {
    Authorization: `Bearer ${recall(TOKEN_KEY) ?? ''}`,
    'Blockcl-Student': recall('student') ?? '',
  };
}
