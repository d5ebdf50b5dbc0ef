// A link that holds a whole project, after the #, which browsers send to no server.
import { fromBase64 } from '../bytes';
import { t } from '../i18n';

/** The server's limit. A short link could unpack to far more. */
const MAX_BYTES = 64 * 1024 * 1024;

interface Shared {
  name: string;
  xml: string;
}

export async function linkFor({ name, xml }: Shared): Promise<string> {
  const packed = new Blob([xml]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const letters = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  const safe = letters.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return `${location.origin}${location.pathname}#name=${encodeURIComponent(name)}&project=${safe}`;
}

export function isShareLink(link: string): boolean {
  return /[#&]project=/.test(link);
}

export async function readLink(link: string): Promise<Shared> {
  const parts = new URLSearchParams(link.slice(link.indexOf('#') + 1).trim());
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_BYTES) controller.error();
      else controller.enqueue(chunk);
    },
  });
  try {
    const letters = (parts.get('project') ?? '').replaceAll('-', '+').replaceAll('_', '/');
    const packed = new Blob([fromBase64(letters)]).stream();
    const xml = await new Response(
      packed.pipeThrough(new DecompressionStream('deflate')).pipeThrough(limit),
    ).text();
    return { name: parts.get('name') ?? '', xml };
  } catch (cause) {
    throw new Error(t('This link does not hold a whole project. It may have been cut short.'), {
      cause,
    });
  }
}
