cli_sources = files(
  'arguments.c',
  'browser.c',
  'generate_command.c',
  'list_commands.c',
  'main.c',
  'project_commands.c',
  'run_flags.c',
  'serve_command.c',
  'terminal.c',
)
