cmocka = dependency('cmocka', required: false, include_type: 'system')
if cmocka.found()
  unit_sources = files(
    'main.c', 'test_base.c', 'test_emit.c', 'test_grade.c', 'test_lang.c', 'test_project.c',
    'test_measurement.c', 'test_queue.c', 'test_request.c', 'test_requirements.c', 'test_run.c',
  )
  test('unit', executable('unit_tests', unit_sources, dependencies: [core, cmocka]))
endif

executable('print_proofs', 'print_proofs.c', dependencies: core)
