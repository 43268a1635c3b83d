pilgrim_results_lib = static_library('pilgrim_results',
  'findings_json.c', 'findings_summary.c', 'lookup.c', 'notes.c', 'report.c', 'sheets.c',
  dependencies: pilgrim_engine_dep)

pilgrim_results_dep = declare_dependency(link_with: pilgrim_results_lib, dependencies: pilgrim_engine_dep)
