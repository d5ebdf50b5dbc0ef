core_sources = []
foreach folder : [
  'base', 'lang', 'project', 'front', 'standard', 'check',
  'lower', 'emit', 'run', 'inspect', 'app', 'http', 'cli',
]
  subdir(folder)
endforeach

# As system headers, the libraries' own code stays out of our warnings.
libraries = [cc.find_library('m'), dependency('threads')]
foreach name : ['jansson', 'libmicrohttpd', 'libxml-2.0', 'libseccomp', 'libzip', 'nettle', 'OpenCL']
  libraries += dependency(name, include_type: 'system')
endforeach

core = declare_dependency(
  link_with: static_library('core', core_sources, embedded_files, dependencies: libraries),
  include_directories: '.',
  dependencies: libraries,
)
