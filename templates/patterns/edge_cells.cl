{{! The arguments of a stencil's formula, where a neighbour may lie past an edge. }}
{{#each cells}}
{{name}}_at({{source}}, rows, columns, row{{plus_row}}, column{{plus_column}}),
{{/each}}
