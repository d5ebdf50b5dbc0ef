// What the browser tells the server of itself: the token, and which student it is.
import { randomHex } from './bytes';
import { recall, remember } from './preferences';

/** One proxy may show several servers, each under its own path. */
const TOKEN_KEY = `token ${new URL('.', location.href).pathname}`;

// These two serve for this page if the browser has no room to store them.
let givenToken: string | undefined;
const newStudent = randomHex();

/** Takes the token out of the address bar, so that it is not bookmarked or shown on a projector. */
export function adoptToken(): void {
  const token = /^#token=(.+)$/.exec(location.hash)?.[1];
  if (token === undefined) return;
  remember(TOKEN_KEY, token);
  givenToken = recall(TOKEN_KEY) === token ? undefined : token;
  history.replaceState(null, '', location.pathname);
}

export function identityHeaders(): Record<string, string> {
  if (recall('student') === null) remember('student', newStudent);
  return {
    Authorization: `Bearer ${givenToken ?? recall(TOKEN_KEY) ?? ''}`,
    'Blockcl-Student': recall('student') ?? newStudent,
  };
}
