jams_lib = static_library('jams', 'findings.c', 'jams.c', 'search.c', 'tally.c',
  dependencies: [study_dep, conveyor_writer_dep])

jams_dep = declare_dependency(link_with: jams_lib, dependencies: [study_dep, conveyor_writer_dep])
