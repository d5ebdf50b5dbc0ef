launcher_sources = files(
  'ask.cpp', 'assumptions.cpp', 'benchmark.cpp', 'builder.cpp', 'check.cpp', 'driver_cache.cpp',
  'faults.cpp', 'forms.cpp', 'harness.cpp', 'launches.cpp', 'main.cpp', 'output.cpp', 'plan.cpp',
  'report.cpp', 'round_shadows.cpp', 'shadow_layout.cpp', 'shadows.cpp', 'system.cpp', 'threads.cpp', 'timeline.cpp',
  'preview.cpp', 'trace.cpp', 'undo.cpp', 'writers.cpp',
)

# A host program is loaded into it, and finds the runtime and these libraries there. It is copied
# into every job, so it has no symbols for a debugger.
launcher = executable('launcher', launcher_sources, runtime_sources,
  include_directories: runtime_includes,
  cpp_args: [
    '-DBLOCKCL_JPEG', '-DBLOCKCL_PNG', '-DBLOCKCL_ZIP', '-ffp-contract=off', '-Wno-psabi',
    '-include', meson.current_source_dir() / 'logged_calls.hpp',
  ],
  link_args: '-s',
  export_dynamic: true,
  dependencies: [
    dependency('OpenCL', include_type: 'system'),
    dependency('libjpeg', include_type: 'system'),
    dependency('libpng', include_type: 'system'),
    dependency('libzip', include_type: 'system'),
    dependency('dl'),
    dependency('threads'),
  ],
  override_options: ['debug=false', 'unity=on', 'unity_size=100'],
)
