// The device menu, and the page with each device's properties.
import * as api from '../api';
import { byId, create, onClick } from '../dom';
import { t } from '../i18n';

let devices: api.Device[] = [];

function optionsFor(): HTMLOptionElement[] {
  return devices.map(
    ({ index, type, name }) => new Option(`${type.toUpperCase()}: ${name}`, String(index)),
  );
}

export async function fillDeviceMenu(): Promise<void> {
  const reply = await api.getDevices();
  const menu = byId('device', HTMLSelectElement);
  const chosen = menu.selectedOptions[0]?.text;
  devices = reply.devices;
  menu.replaceChildren(new Option(t('Automatic device'), ''), ...optionsFor());
  menu.value = [...menu.options].find(({ text }) => text === chosen)?.value ?? '';
}

function showProperties(): void {
  const device = devices[byId('shown-device', HTMLSelectElement).selectedIndex];
  const wanted = byId('property-filter', HTMLInputElement)
    .value.trim()
    .toLowerCase()
    .replaceAll(' ', '_');
  const rows = Object.entries(device?.properties ?? {})
    .filter((entry) => entry.join(' ').toLowerCase().includes(wanted))
    .map(([name, value]) => create('tr', '', create('th', '', name), create('td', '', value)));
  byId('properties', HTMLTableSectionElement).replaceChildren(...rows);
}

export function startDevicePage(): void {
  const menu = byId('shown-device', HTMLSelectElement);
  menu.addEventListener('change', showProperties);
  byId('property-filter', HTMLInputElement).addEventListener('input', showProperties);
  onClick('about-device', () => {
    menu.replaceChildren(...optionsFor());
    menu.value =
      byId('device', HTMLSelectElement).value ||
      String(devices.find(({ type }) => type === 'gpu')?.index ?? 0);
    showProperties();
    byId('device-dialog', HTMLDialogElement).showModal();
  });
}
