// The definitions of records, and their values.
#include "compiler/emit/printer.h"

#include "compiler/emit/escape.h"

// Sizes are written as numbers, since a constant may in turn be the size of a record.
static void print_field(struct printer *printer, const struct node *field)
{
    const struct symbol *symbol = field->symbol;
    const struct node *shape = symbol->fixed_shape;
    write_comment(printer->out, field->comment);
    struct span *span = span_open(printer->out, field->origin);
    write_format(printer->out, "%s %s",
                 stored_spelling(printer, shape ? symbol->type->element : symbol->type),
                 symbol->code_name);
    for (size_t i = 0; shape && i < node_count(shape); i++)
        write_format(printer->out, "[%.0Lf]", node_at(shape, i)->value);
    write_text(printer->out, ";");
    span_close(printer->out, span);
    write_text(printer->out, "\n");
}

static void print_record(struct printer *printer, const struct node *record)
{
    struct writer *out = printer->out;
    const struct node *fields = record_fields(record);
    const char *name = record->symbol->code_name;
    write_comment(out, record->comment);
    struct span *span = span_open(out, record->origin);
    bool is_typedef = language_of(printer)->records_need_typedef;
    write_text(out, is_typedef ? "typedef " : "");
    write_format(out, !is_typedef || record->symbol->has_tag ? "struct %s {\n" : "struct {\n",
                 name);
    out->indent++;
    node_foreach (struct node *field, fields) {
        if (field->symbol)
            print_field(printer, field);
    }
    if (is_on_host(printer))
        print_field_list(out, fields);
    out->indent--;
    write_format(out, is_typedef ? "} %s;" : "};", name);
    span_close(out, span);
    write_text(out, "\n");
}

void print_records(struct printer *printer, const struct node *records)
{
    for (size_t i = 0; i < node_count(records); i++) {
        write_text(printer->out, i > 0 ? "\n" : "");
        print_record(printer, node_at(records, i));
    }
}

// `values` has one for each field that is not an array. If it is null, all are zeros.
static void print_fields(struct printer *printer, const struct type *type,
                         const struct node *values)
{
    const struct node *fields = record_fields(type->record->definition);
    size_t used = 0;
    write_text(printer->out, "{");
    for (size_t i = 0; i < node_count(fields); i++) {
        const struct node *field = node_at(fields, i);
        write_text(printer->out, i > 0 ? ", " : "");
        if (values && field->kind == NODE_DECLARE)
            print_expression(printer, node_at(values, used++), PRECEDENCE_ANY);
        else
            print_zeros(printer, field->symbol ? field->symbol->type : &type_error);
    }
    write_text(printer->out, "}");
}

// A plain {0} would be taken for a vector with too few lanes.
void print_zeros(struct printer *printer, const struct type *type)
{
    const struct language *language = language_of(printer);
    if (language->zero_initialiser) {
        write_text(printer->out, language->zero_initialiser);
        return;
    }
    int rank = type->kind == TYPE_ARRAY ? type->rank : 0;
    const struct type *element = rank > 0 ? type->element : type;
    write_format(printer->out, "%.*s", rank, "{{{");
    if (element->kind == TYPE_RECORD)
        print_fields(printer, element, NULL);
    else if (element->kind == TYPE_VECTOR)
        write_format(printer->out, "%s(0)",
                     affixed_spelling(printer, language->vector_literal, element));
    else
        write_text(printer->out, "0");
    write_format(printer->out, "%.*s", rank, "}}}");
}

void print_new_record(struct printer *printer, const struct node *node)
{
    write_text(printer->out,
               affixed_spelling(printer, language_of(printer)->record_literal, node->named_type));
    if (node->is_zeroed)
        print_zeros(printer, node->named_type);
    else
        print_fields(printer, node->named_type, node);
}
