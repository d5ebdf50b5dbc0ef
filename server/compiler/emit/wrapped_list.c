#include "compiler/emit/printer.h"

#include "base/unicode.h"

// Room for what closes the call.
enum { CLOSING_WIDTH = 3 };

struct wrapped_list wrapped_begin(struct printer *printer)
{
    return (struct wrapped_list){printer, printer->out, .column = writer_column(printer->out)};
}

static void flush_item(struct wrapped_list *list)
{
    if (list->count == 0)
        return;
    if (list->count > 1) {
        size_t width = utf16_length(buffer_text(&list->item.text), list->item.text.length);
        if (writer_column(list->out) + width + CLOSING_WIDTH < LINE_WIDTH)
            write_text(list->out, ", ");
        else
            write_format(list->out, ",\n%*s", (int)list->column, "");
    }
    writer_join(list->out, &list->item);
}

void wrapped_next(struct wrapped_list *list)
{
    flush_item(list);
    list->item = writer_fork(list->out);
    list->printer->out = &list->item;
    list->count++;
}

void wrapped_add_operands(struct wrapped_list *list, const struct node *node)
{
    node_foreach (struct node *operand, node) {
        wrapped_next(list);
        print_expression(list->printer, operand, PRECEDENCE_ANY);
    }
}

void wrapped_end(struct wrapped_list *list)
{
    flush_item(list);
    list->printer->out = list->out;
}
