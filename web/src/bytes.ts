import { create } from './dom';

export function fromBase64(letters: string): Uint8Array<ArrayBuffer> {
  const text = atob(letters);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** Compilers count a column in bytes of UTF-8, from 1. This gives the text before it. */
export function textBefore(line: string, column: number): string {
  return new TextDecoder().decode(new TextEncoder().encode(line).subarray(0, column - 1));
}

export function download(name: string, contents: Blob): void {
  const link = create('a', { href: URL.createObjectURL(contents), download: name });
  link.click();
  URL.revokeObjectURL(link.href);
}

/** 32 digits. `crypto.randomUUID` is missing on a page that came over plain HTTP. */
export function randomHex(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
