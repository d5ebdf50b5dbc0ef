// What the plain form leaves to the runtime.
#include "compiler/plain/plan.h"

#include "compiler/lang/raw_text.h"

#define NEEDS_RUNTIME "needs-runtime"

static const char *block_name(const struct origin *origin)
{
    return origin && origin->type ? origin->type : "?";
}

// One message for a block is enough.
static bool is_reported(const struct plain *plain, const struct origin *origin)
{
    for (size_t i = 0; origin && i < plain->diagnostics->items.count; i++) {
        const struct diagnostic *earlier = plain->diagnostics->items.items[i];
        if (earlier->severity == SEVERITY_ERROR && earlier->origin.id == origin->id &&
            earlier->origin.type == origin->type && earlier->origin.line == origin->line)
            return true;
    }
    return false;
}

void refuse_block(struct plain *plain, const struct origin *origin)
{
    if (!is_reported(plain, origin))
        report_error(plain->diagnostics, origin, NEEDS_RUNTIME,
                     "The block “%s” needs blockcl's runtime here, so it has no plain OpenCL "
                     "form. Remove it, or use the normal form.",
                     block_name(origin));
}

void refuse_tracking(struct plain *plain, const struct array *array)
{
    const struct origin *origin = plain->make.origin;
    if (!is_reported(plain, origin))
        report_error(plain->diagnostics, origin, NEEDS_RUNTIME,
                     "The block “%s” needs blockcl's runtime to keep track of where “%s” is, so it "
                     "has no plain OpenCL form. Split it into simpler steps, or use the normal "
                     "form.",
                     block_name(origin), array->symbol->name);
}

bool can_go_on(struct plain *plain)
{
    enum { MAX_STEPS = 100000000 };
    if (plain->steps <= MAX_STEPS)
        return true;
    report_error(plain->diagnostics, NULL, "too-large",
                 "The program has too many arrays and branches for the plain form to follow. Use "
                 "the normal form.");
    return false;
}

static void make_error(struct node *node)
{
    node->kind = NODE_ERROR;
    node->type = &type_error;
    node->operands.count = 0;
}

static bool is_runtime_type(const struct type *type)
{
    if (type && type->kind == TYPE_ARRAY)
        return is_runtime_type(type->element);
    return type && (type->kind == TYPE_VECTOR || type->kind == TYPE_RECORD ||
                    type->kind == TYPE_LIST || type == &type_string || type == &type_sampler);
}

// Raw text may be written for the runtime's classes, or jump past a transfer. Nor is it known how
// often a pack's text runs the statements inside it.
static bool is_runtime_text(const struct node *raw)
{
    static const char *const words[] = {"bcl",   "argc",     "argv", "return",
                                        "break", "continue", "goto"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        found |= raw_mentions(raw->text, words[i]);
    node_foreach (const struct node *operand, raw)
        found |= operand->type->kind == TYPE_ARRAY || operand->type->kind == TYPE_HANDLE;
    return found || node_contains_kind(raw, NODE_SEQUENCE);
}

static bool takes_image(const struct node *launch)
{
    node_foreach (const struct node *parameter,
                  routine_parameters(node_callee(launch)->definition)) {
        if (parameter->symbol && parameter->symbol->type->kind == TYPE_IMAGE)
            return true;
    }
    return false;
}

static bool needs_runtime(const struct node *node)
{
    switch (node->kind) {
    case NODE_FILL_FILE:
    case NODE_REINTERPRET:
        return true;
    case NODE_CONVERT:
        return node->cast.is_lanewise;
    case NODE_CALL:
        return !has_plain_call(node);
    case NODE_RAW:
        return is_runtime_text(node);
    case NODE_LAUNCH:
        return node_callee(node)->pattern || takes_image(node);
    default:
        return false;
    }
}

void refuse_unsupported(struct plain *plain, struct node *node)
{
    bool declares =
        node->kind == NODE_DECLARE || node->kind == NODE_ARRAY || node->kind == NODE_FUNCTION;
    const struct type *type = declares ? node->symbol->type : node->type;
    if (node->kind == NODE_NAME && node->symbol && node->symbol->role == ROLE_CONSTANT &&
        is_runtime_type(type))
        refuse_block(plain, node->origin);
    // The declaration is refused, and not each use of it.
    if (node->kind == NODE_NAME)
        return;
    if (is_runtime_type(type) || is_runtime_type(node->named_type) || needs_runtime(node) ||
        (declares && type == &type_text)) {
        refuse_block(plain, node->origin);
        if (node->kind != NODE_FUNCTION)
            make_error(node);
    }
    node_foreach (struct node *operand, node)
        refuse_unsupported(plain, operand);
}
