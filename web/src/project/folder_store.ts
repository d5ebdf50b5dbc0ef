// Projects as files in the served folder.
import { request, requestJson } from '../api';
import { t } from '../i18n';
import type { Expected, Store } from './store';

function routeOf(name: string): string {
  return `projects/${encodeURIComponent(name)}`;
}

function conditionOn(expected: Expected): Record<string, string> {
  if (expected === undefined) return {};
  return expected === null ? { 'If-None-Match': '*' } : { 'If-Match': expected };
}

export function folderStore(): Store {
  return {
    words: {
      heading: t('Saved in the served folder'),
      saveHint: t('Save in the served folder (Ctrl+S)'),
      saved: t('Saved'),
      caution: '',
    },
    async list() {
      const { projects } = await requestJson<{ projects: { name: string }[] }>('projects');
      return projects.map(({ name }) => name);
    },
    async read(name) {
      const response = await request(routeOf(name));
      return { contents: await response.arrayBuffer(), etag: response.headers.get('ETag') };
    },
    async write(name, body, expected) {
      const options = { method: 'PUT', body, headers: conditionOn(expected) };
      return (await request(routeOf(name), options)).headers.get('ETag');
    },
    async remove(name, expected) {
      await request(routeOf(name), { method: 'DELETE', headers: conditionOn(expected) });
    },
  };
}
