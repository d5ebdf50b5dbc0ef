"""Blocks for devices, buffers, queues, events, threads and files."""

from support.blocks import Block


def this_device():
    return Block("device_current").as_shadow()


def about_device(block_type, property_name, device=None):
    return Block(
        block_type, {"PROPERTY": property_name}, DEVICE=this_device() if device is None else device
    )


def how_many(things):
    return Block("device_count", {"FUNCTION": f"{things}_count"})


def kernel_limit(kernel, property_name):
    return Block("kernel_limit", {"PROPERTY": f"CL_KERNEL_{property_name}", "KERNEL": kernel})


def build_options(options):
    return Block("build_options", OPTIONS=options)


def buffer(text, type_name, sizes):
    return Block("buffer_declare", {"NAME": text, "TYPE": type_name}, SHAPE=sizes)


def sub_buffer(text, sizes, whole, first):
    return Block("buffer_part", {"NAME": text, "BUFFER": whole}, SHAPE=sizes, FIRST=first)


def write(array, target, wait="WAIT"):
    return Block("buffer_write", {"ARRAY": array, "BUFFER": target, "WAIT": wait})


def read(source, array, wait="WAIT"):
    return Block("buffer_read", {"BUFFER": source, "ARRAY": array, "WAIT": wait})


def copy(source, target, wait="WAIT"):
    return Block("buffer_copy", {"FROM": source, "TO": target, "WAIT": wait})


def copy_region(sizes, source, source_at, target, target_at, wait="WAIT"):
    fields = {"WAIT": wait, "FROM": source, "TO": target}
    return Block("buffer_copy_region", fields, SIZE=sizes, FROM_AT=source_at, TO_AT=target_at)


def fill(target, value):
    return Block("buffer_fill", {"BUFFER": target}, VALUE=value)


def mapping(target, *body):
    return Block("buffer_map", {"BUFFER": target}, DO=body)


def queue(text, device=None, order="in_order"):
    return Block(
        "queue_declare",
        {"NAME": text, "FUNCTION": f"queue_{order}"},
        DEVICE=this_device() if device is None else device,
    )


def on_queue(text, *body):
    return Block("queue_use", {"QUEUE": text}, DO=body)


def finish(text=None):
    return Block("queue_finish", {"QUEUE": text}) if text else Block("queue_finish_all")


def event(text):
    return Block("event_declare", {"NAME": text})


def recording(text, *body):
    return Block("event_record", {"EVENT": text}, DO=body)


def wait_for(text, function="wait_for_event"):
    return Block("event_wait", {"FUNCTION": function, "EVENT": text})


def milliseconds(text, how="elapsed"):
    return Block("event_time", {"EVENT": text, "FUNCTION": f"event_{how}_ms"})


def on_all_cores(text, first, limit, *body):
    return Block("host_parallel", {"NAME": text}, FROM=first, TO=limit, DO=body)


def from_file(path):
    return Block("fill_file", {"FILE": path})


def save(array, path):
    return Block("array_save", {"ARRAY": array}, FILE=path)


def picture(array):
    return Block("array_show", {"ARRAY": array})
