// The cell at a position that may lie past an edge.
{{Element}} {{name}}_at(__global const {{Element}} *cells, int rows, int columns, int row, int column)
{
{{#if wraps}}
    row = (row % rows + rows) % rows;
    column = (column % columns + columns) % columns;
{{else}}
{{#if repeats_edge}}
    row = clamp(row, 0, rows - 1);
    column = clamp(column, 0, columns - 1);
{{else}}
    if (row < 0 || row >= rows || column < 0 || column >= columns)
        return 0;
{{/if}}
{{/if}}
    return cells[row * columns + column];
}

// On a GPU: a work-item for each cell. The cache serves the neighbours that work-items share.
{{kernel on_gpu}}(int rows, int columns)
{
    enum { UP = {{rows_reach}}, ACROSS = {{columns_reach}} };
    int i = get_global_id(0);
    int row = i / columns, column = i % columns;
    if (row >= UP && row < rows - UP && column >= ACROSS && column < columns - ACROSS)
        {{target}}[i] = {{formula}}({{> patterns/inner_cells.cl}});
    else if (row < rows)
        {{target}}[i] = {{formula}}({{> patterns/edge_cells.cl}});
}

// On a CPU: a work-item for each stretch of a row. Its inner cells need no tests, and so vectorise.
{{kernel on_cpu}}(int rows, int columns, int stretch)
{
    enum { UP = {{rows_reach}}, ACROSS = {{columns_reach}} };
    int row = get_global_id(1);
    int column = get_global_id(0) * stretch;
    int end = min(column + stretch, columns);
    int inner_end = row >= UP && row < rows - UP ? min(end, columns - ACROSS) : 0;
    while (column < end) {
        if (column >= ACROSS && column < inner_end) {
            for (int i = row * columns + column; i < row * columns + inner_end; i++)
                {{target}}[i] = {{formula}}({{> patterns/inner_cells.cl}});
            column = inner_end;
        } else {
            {{target}}[row * columns + column] = {{formula}}({{> patterns/edge_cells.cl}});
            column++;
        }
    }
}
