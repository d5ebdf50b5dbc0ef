{{! The arguments of a stencil's formula, where no neighbour lies past an edge. }}
{{#each cells}}
{{source}}[i{{#if plus_row}}{{plus_row_times}}columns{{/if}}{{plus_column}}],
{{/each}}
