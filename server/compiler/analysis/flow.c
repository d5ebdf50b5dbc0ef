#include "compiler/analysis/flow.h"

struct edge {
    const struct symbol *to;
    const struct edge *earlier;
};

void flow_connect(struct flow *flow, const struct symbol *from, const struct symbol *to)
{
    struct edge *edge = arena_alloc(flow->arena, sizeof *edge);
    *edge = (struct edge){to, map_get_at(&flow->edges, from)};
    map_set_at(flow->arena, &flow->edges, from, edge);
}

static void reach(struct flow *flow, const struct symbol *symbol, const struct symbol *source)
{
    if (map_get_at(&flow->sources, symbol))
        return;
    map_set_at(flow->arena, &flow->sources, symbol, source);
    list_add(flow->arena, &flow->reached, symbol);
}

void flow_start(struct flow *flow, const struct symbol *source)
{
    reach(flow, source, source);
}

void flow_spread(struct flow *flow)
{
    list_foreach (const struct symbol *from, &flow->reached) {
        for (const struct edge *edge = map_get_at(&flow->edges, from); edge; edge = edge->earlier)
            reach(flow, edge->to, map_get_at(&flow->sources, from));
    }
}
