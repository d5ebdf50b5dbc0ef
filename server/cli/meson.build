cli_sources = files(
  'arguments.c',
  'generate_command.c',
  'list_commands.c',
  'main.c',
  'project_commands.c',
  'serve_command.c',
  'terminal.c',
)
