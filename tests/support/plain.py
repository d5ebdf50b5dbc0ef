from support.product import reply_of


def generate_plain(source, folder, *flags):
    reply = reply_of("generate", source, "--plain", "-o", folder, *flags)
    assert reply["status"] == 0, reply
    return (folder / "host.cpp").read_text()
