// Asks what a library is to be called, and downloads it.
import * as api from '../api';
import { download } from '../bytes';
import { byId, messageOf } from '../dom';

/** "My filter (2)" gives "my_filter_2". */
function nameFor(project: string): string {
  const words = project
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .match(/[a-z0-9]+/g);
  const name = words?.join('_') ?? 'kernels';
  return /^[a-z]/.test(name) ? name : `my_${name}`;
}

export function offerLibrary(xml: string, project: string): void {
  const dialog = byId('library-dialog', HTMLDialogElement);
  const name = byId('library-name', HTMLInputElement);
  const problem = byId('library-problem');
  const submit = async (): Promise<void> => {
    const form = new URLSearchParams({ library: name.value.trim() });
    if (!byId('library-tests', HTMLInputElement).checked) form.set('unchecked', '1');
    try {
      download(`${name.value.trim()}.zip`, await api.exportZip(xml, form));
      dialog.close();
    } catch (error) {
      problem.textContent = messageOf(error);
    }
  };
  byId('library-form').onsubmit = (event) => {
    event.preventDefault();
    void submit();
  };
  byId('library-cancel').onclick = () => {
    dialog.close();
  };
  name.value = nameFor(project);
  problem.textContent = '';
  dialog.showModal();
  name.select();
}
