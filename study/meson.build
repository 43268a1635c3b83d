subdir('runner')

study_lib = static_library('study',
  'compare.c', 'experiment.c', 'grid.c', 'identity.c', 'junction_pairs.c', 'metrics.c', 'mishaps.c', 'pairs.c',
  'rows.c', 'statistics.c', 'stopping_rule.c', 'sweep.c',
  dependencies: study_runner_dep)

study_dep = declare_dependency(link_with: study_lib, dependencies: study_runner_dep)

subdir('improve')
subdir('jams')
subdir('storage')
