// A field for each constant and parameter, for the values that Tune is to try.
import type * as Blockly from 'blockly/core';
import { textField } from '../compare/options';
import { byId, create } from '../dom';
import { t } from '../i18n';

const DECLARATIONS = ['constant_declare', 'parameter_declare', 'layout_parameter'];

export class ValueLists {
  private readonly fields = create('div', 'fields');
  private readonly details = create('details', { id: 'tune-lists' });
  /** By name. A field keeps its values while its block is away. */
  private readonly inputs = new Map<string, HTMLInputElement>();
  private names: string[] = [];

  constructor(
    private readonly workspace: Blockly.Workspace,
    onEnter: () => void,
  ) {
    this.details.append(create('summary', '', t('Values to try')), this.fields);
    this.details.addEventListener('keydown', ({ key, target }) => {
      if (key === 'Enter' && target instanceof HTMLInputElement) onEnter();
    });
    byId('tune-bar').after(this.details);
    this.follow();
  }

  /** Each is NAME=VALUES. */
  get lists(): string[] {
    return this.names.flatMap((name) => {
      const values = this.inputs.get(name)?.value.trim();
      return values ? `${name}=${values}` : [];
    });
  }

  /** For another project. */
  reset(): void {
    this.inputs.clear();
    this.names = [];
    this.follow();
  }

  /** Call it when the blocks have changed. */
  follow(): void {
    const blocks = DECLARATIONS.flatMap(this.declarations.bind(this));
    const types = new Map(blocks.map((block) => [String(block.getFieldValue('NAME')), block.type]));
    this.details.hidden = types.size === 0;
    if (JSON.stringify([...types.keys()]) === JSON.stringify(this.names)) return;
    this.names = [...types.keys()];
    this.fields.replaceChildren(
      ...[...types].map(([name, type], index) => {
        const values = type === 'layout_parameter' ? 'aos,soa' : '8,16';
        const input =
          this.inputs.get(name) ?? textField(index === 0 ? t('e.g. {values}', { values }) : '');
        this.inputs.set(name, input);
        // The run's own field for a parameter has its bare name.
        input.ariaLabel = t('Values to try for {name}', { name });
        return create('span', '', name, input);
      }),
    );
  }

  private declarations(type: string): Blockly.Block[] {
    return this.workspace
      .getBlocksByType(type, true)
      .filter((block) => block.isEnabled() && !block.getSurroundParent());
  }
}
