cli_sources = files(
  'arguments.c',
  'browser.c',
  'check_command.c',
  'generate_command.c',
  'list_commands.c',
  'main.c',
  'run_command.c',
  'run_flags.c',
  'serve_command.c',
  'terminal.c',
  'trace_text.c',
  'tune_command.c',
)
