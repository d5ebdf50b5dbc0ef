#include "http/benchmarks.h"

#include "tools/compare/compare.h"
#include "tools/tune/tune.h"

struct query_reader {
    struct arena *arena;
    struct benchmark_request *benchmarks;
};

// A reference is not among them, since its path would reach the server's files.
static enum MHD_Result add_listed(void *context, enum MHD_ValueKind kind, const char *key,
                                  const char *value)
{
    (void)kind;
    struct query_reader *reader = context;
    struct list *list = text_equal(key, "try")      ? &reader->benchmarks->lists
                        : text_equal(key, "result") ? &reader->benchmarks->options.results
                                                    : NULL;
    if (list && value)
        list_add(reader->arena, list, arena_text(reader->arena, value));
    return MHD_YES;
}

static void add_project(struct benchmark_request *benchmarks, const struct run *run,
                        const struct upload *file, const char *name)
{
    struct arena *arena = &run->compilation->arena;
    struct compared_project *project = arena_alloc(arena, sizeof *project);
    *project = (struct compared_project){
        .name = name && *name ? arena_text(arena, name)
                              : arena_printf(arena, "#%zu", benchmarks->projects.count + 1),
        .xml = arena_copy(arena, file->bytes, file->length),
        .length = file->length,
        .folder = run->request.folder,
    };
    list_add(arena, &benchmarks->projects, project);
}

struct benchmark_request *benchmark_request_read(const struct request *request, struct run *run,
                                                 const struct upload *project,
                                                 const struct list *parts)
{
    static const char reference_lead[] = "reference:";
    struct arena *arena = &run->compilation->arena;
    struct benchmark_request *benchmarks = arena_alloc(arena, sizeof *benchmarks);
    MHD_get_connection_values(request->connection, MHD_GET_ARGUMENT_KIND, add_listed,
                              &(struct query_reader){arena, benchmarks});
    bool compares = text_ends_with(request->path, "/compare");
    const char *name = request_argument(request, "name");
    if (compares)
        add_project(benchmarks, run, project, name ? name : project->file_name);
    list_foreach (struct upload *part, parts) {
        if (compares && text_equal(part->name, "other")) {
            add_project(benchmarks, run, part, part->file_name);
        } else if (text_starts_with(part->name, reference_lead)) {
            part->name += strlen(reference_lead);
            MHD_http_unescape((char *)part->name);
            list_add(arena, &benchmarks->options.reference_uploads, part);
        }
    }
    benchmark_options_parse(&benchmarks->options, request_argument(request, "tolerance"),
                            request_argument(request, "repeats"), &run->compilation->diagnostics);
    return benchmarks;
}

void benchmark_request_run(const struct benchmark_request *benchmarks, struct run *run,
                           const struct buffer *project)
{
    if (benchmarks->projects.count > 0)
        compare_projects(run, &benchmarks->projects, &benchmarks->options);
    else
        tune_project(run, project, &benchmarks->lists, &benchmarks->options);
}
