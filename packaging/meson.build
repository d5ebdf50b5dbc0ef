custom_target('man page',
  input: [blockcl, 'blockcl.1.in'],
  output: 'blockcl.1',
  command: [find_program('../scripts/man-page'), '@INPUT@'],
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)

install_data('blockcl.bash',
  rename: 'blockcl',
  install_dir: get_option('datadir') / 'bash-completion' / 'completions',
)

manual = get_option('datadir') / 'doc' / 'blockcl'
install_data('../README.md', '../CHANGELOG.md', '../LICENSE', '../NOTICE', install_dir: manual)
install_subdir('../docs', install_dir: manual)
install_subdir('../examples', install_dir: manual)
# The binary holds them too. These are for teachers to copy.
install_subdir('../lessons', install_dir: manual)
