pilgrim_headers = custom_target('pilgrim-headers',
  input: ['../include/Pilgrim.h', '../include/rouse/pilgrim_calls.h', '../include/rouse/pilgrim_library.h',
    'hosted.h', 'windows/conio.h', 'windows/iostream.h', 'windows/tchar.h', 'windows/windows.h'],
  output: 'embedded.c',
  command: [embed, 'embedded_headers', '@INPUT@'],
  capture: true)

pilgrim_driver_needs = [pilgrim_results_dep, pilgrim_engine_dep, dependency('dl')]

pilgrim_driver_lib = static_library('pilgrim_driver',
  'build.c', 'cache.c', 'compiler.c', 'console.c', 'coroutine.c', 'diagnostics.c', 'endings.c', 'guard.c', 'guest.c',
  'host.c', 'image.c', 'kind.c', 'parts.c', 'sources.c', 'symbols.c',
  'wide_rand.c', pilgrim_headers,
  dependencies: pilgrim_driver_needs)

# Whole, because much of them is called only by the model.
pilgrim_dep = declare_dependency(link_whole: [pilgrim_driver_lib, pilgrim_engine_lib],
  dependencies: pilgrim_driver_needs)
