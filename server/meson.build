core_sources = []
foreach folder : [
  'base',
  'compiler/lang', 'compiler/project', 'compiler/front', 'compiler/standard',
  'compiler/analysis', 'compiler/check',
  'compiler/lower', 'compiler/instrument',
  'compiler/emit', 'compiler/plain', 'compiler/targets/opencl', 'compiler',
  'jobs',
  'tools/run', 'tools/inspect', 'tools/compare', 'tools/tune', 'tools/import', 'tools/grade',
  'tools/export', 'tools/doctor',
  'http', 'cli',
]
  subdir(folder)
endforeach

# As system headers, the libraries' own code stays out of our warnings.
libraries = [cc.find_library('m'), cc.find_library('unistring'), dependency('dl'), dependency('threads')]
foreach name : ['jansson', 'libmicrohttpd', 'libxml-2.0', 'libseccomp', 'libzip', 'nettle']
  libraries += dependency(name, include_type: 'system')
endforeach
# jobs/device_query.c opens the loader itself.
libraries += dependency('OpenCL', include_type: 'system').partial_dependency(compile_args: true)

core = declare_dependency(
  link_with: static_library('core', core_sources, embedded_files,
    include_directories: '..', # for runtime/common/
    dependencies: libraries,
  ),
  include_directories: ['.', '..'],
  dependencies: libraries,
)
