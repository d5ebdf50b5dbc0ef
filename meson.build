project('blockcl', 'c', 'cpp',
  version: '0.1.0',
  license: 'Apache-2.0',
  meson_version: '>=1.0.0',
  default_options: ['c_std=c11', 'cpp_std=c++17', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DBLOCKCL_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments(
    '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wformat-security', '-Wvla',
  ),
  language: 'c',
)

editor = custom_target('editor',
  output: 'editor.stamp',
  depfile: 'editor.d',
  command: [find_program('scripts/bundle-editor'), meson.current_build_dir() / 'web', '@OUTPUT@', '@DEPFILE@'],
)

catalogue = custom_target('catalogue',
  output: 'catalogue.txt',
  depfile: 'catalogue.d',
  command: [find_program('scripts/link-catalogue.py'), '@OUTPUT@', '@DEPFILE@'],
)

subdir('runtime')

embedded = ['web=' + meson.current_build_dir() / 'web', 'launcher=@INPUT1@', 'catalogue=@INPUT2@']
foreach folder : ['examples', 'lessons', 'locales', 'templates']
  embedded += folder + '=' + meson.current_source_dir() / folder
endforeach
foreach name, folders : runtime_folders
  foreach folder : folders
    embedded += name + '=' + meson.current_source_dir() / 'runtime' / folder
  endforeach
endforeach

embedded_files = custom_target('embedded files',
  input: [editor, launcher, catalogue],
  output: 'embedded_files.c',
  depfile: 'embedded_files.d',
  command: [find_program('scripts/embed'), '@OUTPUT@', '@DEPFILE@', embedded],
)

subdir('server')

blockcl = executable('blockcl', cli_sources, dependencies: core, install: true)

subdir('packaging')
subdir('tests/unit')
