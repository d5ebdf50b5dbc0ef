#include "unit.h"

#include "base/embedded.h"
#include "tools/inspect/inspect.h"

#include <stdlib.h>

static struct run_request through_text(const struct run_request *request, struct arena *arena)
{
    json_t *sent = run_request_to_json(request);
    char *text = json_dumps(sent, JSON_COMPACT);
    json_t *received = json_loads(text, 0, NULL);
    struct run_request copy;
    assert_true(run_request_from_json(&copy, arena, received));
    json_decref(sent);
    json_decref(received);
    free(text);
    return copy;
}

static struct list list_of(struct arena *arena, const void *first, const void *second)
{
    struct list list = {0};
    list_add(arena, &list, first);
    list_add(arena, &list, second);
    return list;
}

static struct run_request full_request(struct arena *arena)
{
    static const struct upload traced = {NULL, "traced.cl", "kernel void f() {}", 18, NULL};
    static const struct upload empty = {"none", "", "", 0, NULL};
    static const struct upload binary = {"größe", "a.npy", "\x93NUMPY\0\xff", 8, NULL};
    return (struct run_request){
        .host_source = "int main() {}\n",
        .kernel_source = "// “kernels”\n",
        .uses_threads = true,
        .includes_own_header = true,
        .files = list_of(arena, &traced, &empty),
        .checked_source = "__kernel void tested() {}",
        .arguments = list_of(arena, "--set=n=3", ""),
        .variables = list_of(arena, "A=1", "B=\"2\""),
        .device = "gpu",
        .device_use = {"cpu", true, true, true},
        .hides_gpus = true,
        .is_on_cpu = true,
        .inputs = list_of(arena, "a=a.csv", "b=b.csv"),
        .outputs = list_of(arena, "c=c.csv", "d=d.csv"),
        .uploads = list_of(arena, &binary, &empty),
        .folder = "/projects",
        .shown_folder = "projects/",
        .sends_arrays = true,
        .owner = "",
    };
}

static void assert_texts_equal(struct list left, struct list right)
{
    assert_int_equal(left.count, right.count);
    for (size_t i = 0; i < left.count; i++)
        assert_string_equal(left.items[i], right.items[i]);
}

static void assert_files_equal(struct list left, struct list right)
{
    assert_int_equal(left.count, right.count);
    for (size_t i = 0; i < left.count; i++) {
        const struct upload *a = left.items[i];
        const struct upload *b = right.items[i];
        assert_true(a->name ? text_equal(a->name, b->name) : !b->name);
        assert_string_equal(a->file_name, b->file_name);
        assert_int_equal(a->length, b->length);
        assert_memory_equal(a->bytes, b->bytes, a->length);
    }
}

static void a_request_that_went_through_text_is_equal(void **state)
{
    struct run_request sent = full_request(*state);
    struct run_request copy = through_text(&sent, *state);
    assert_string_equal(copy.host_source, sent.host_source);
    assert_string_equal(copy.kernel_source, sent.kernel_source);
    assert_string_equal(copy.device, sent.device);
    assert_string_equal(copy.device_use.choice, sent.device_use.choice);
    assert_string_equal(copy.folder, sent.folder);
    assert_string_equal(copy.shown_folder, sent.shown_folder);
    assert_string_equal(copy.owner, sent.owner);
    assert_string_equal(copy.checked_source, sent.checked_source);
    assert_texts_equal(copy.arguments, sent.arguments);
    assert_texts_equal(copy.variables, sent.variables);
    assert_texts_equal(copy.inputs, sent.inputs);
    assert_texts_equal(copy.outputs, sent.outputs);
    assert_files_equal(copy.files, sent.files);
    assert_files_equal(copy.uploads, sent.uploads);
    assert_true(copy.uses_threads && copy.hides_gpus && copy.is_on_cpu && copy.sends_arrays);
    assert_true(copy.includes_own_header);
    assert_true(copy.device_use.may_use_others);
    assert_true(copy.device_use.has_kernels && copy.device_use.has_build_options);

    // An empty owner shares a cache, and no owner does not.
    sent.owner = NULL;
    sent.hides_gpus = false;
    copy = through_text(&sent, *state);
    assert_true(!copy.owner && !copy.hides_gpus);
}

static void other_json_is_not_a_request(void **state)
{
    static const char *const changes[] = {
        "{\"host_source\": null}",
        "{\"uses_threads\": 1}",
        "{\"device\": 0}",
        "{\"arguments\": \"--set=n=3\"}",
        "{\"arguments\": [null]}",
        "{\"files\": [{\"data\": \"\"}]}",
        "{\"uploads\": [{\"file_name\": \"a.npy\", \"data\": \"?\"}]}",
    };
    struct run_request request = full_request(*state);
    struct run_request copy;
    assert_false(run_request_from_json(&copy, *state, NULL));
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        json_t *json = run_request_to_json(&request);
        assert_int_equal(json_object_update_new(json, json_loads(changes[i], 0, NULL)), 0);
        assert_false(run_request_from_json(&copy, *state, json));
        json_decref(json);
    }
}

// As the last mode, it gets the request with all that the others have added.
static enum status send_request(struct run *run, void *state)
{
    (void)state;
    run->request = through_text(&run->request, &run->compilation->arena);
    return STATUS_OK;
}

static void ignore_event(struct run *run, void *state, const struct event *event)
{
    (void)run;
    (void)state;
    (void)event;
}

// The reply of a trace, without its times. The project prints i * i + seed for each i.
static json_t *trace_squares(struct runner *runner, const struct catalogue *catalogue, bool is_sent)
{
    const struct embedded_file *project = embedded_find("templates/doctor.xml");
    struct compilation compilation;
    compilation_init(&compilation, catalogue);
    struct run run = {
        .compilation = &compilation, .runner = runner, .client.cancel_descriptor = -1};
    list_add(&compilation.arena, &run.settings, "seed=1000");
    trace_attach(&run, (struct trace_options){.item = {5}});
    if (is_sent)
        run_attach(&run, (struct run_mode){.begin = send_request, .on_event = ignore_event});
    assert_int_equal(compilation_check(&compilation, project->start, embedded_size(project)),
                     STATUS_OK);
    assert_int_equal(run_prepare(&run), STATUS_OK);
    assert_int_equal(run_program(&run), STATUS_OK);
    json_t *reply = run_reply(&run);
    json_object_del(reply, "launches");
    run_result_finish(&run.result);
    compilation_finish(&compilation);
    return reply;
}

static void a_request_that_went_through_text_runs_the_same(void **state)
{
    (void)state;
    // To look for other drivers, blockcl starts its own binary, which here is the tests.
    setenv("OCL_ICD_VENDORS", "/etc/OpenCL/vendors", false);
    struct catalogue catalogue;
    catalogue_init(&catalogue);
    struct runner runner;
    runner_init(&runner, &(struct runner_options){.limits = limits_for_one_user(),
                                                  .cache_mb = DEFAULT_CACHE_MB});
    json_t *direct = trace_squares(&runner, &catalogue, false);
    json_t *sent = trace_squares(&runner, &catalogue, true);
    assert_true(json_equal(sent, direct));
    assert_non_null(strstr(json_text_at(sent, "stdout"), "1025"));
    const json_t *steps = json_object_get(sent, "steps");
    const json_t *last_step = json_array_get(steps, json_array_size(steps) - 1);
    assert_int_equal(json_integer_value(json_object_get(last_step, "value")), 1025);
    json_decref(direct);
    json_decref(sent);
    runner_finish(&runner);
    catalogue_finish(&catalogue);
}

int test_request(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_request_that_went_through_text_is_equal),
        TEST(other_json_is_not_a_request),
        TEST(a_request_that_went_through_text_runs_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
