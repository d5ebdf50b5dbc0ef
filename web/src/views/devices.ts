import * as api from '../api';
import { byId } from '../dom';
import { setBanner } from './banner';

export async function fillDeviceMenu(): Promise<void> {
  const { devices, diagnostics } = await api.getDevices();
  const options = devices.map(
    ({ index, type, name }) => new Option(`${type.toUpperCase()}: ${name}`, String(index)),
  );
  byId('device', HTMLSelectElement).replaceChildren(new Option('Automatic', ''), ...options);
  setBanner('devices', diagnostics[0]?.message ?? null);
}
