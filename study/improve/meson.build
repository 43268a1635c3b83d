improve_lib = static_library('improve',
  'delivery.c', 'findings.c', 'improve.c', 'lanes.c', 'proposal.c', 'search.c', 'trial.c',
  dependencies: [study_dep, traffic_dep])

improve_dep = declare_dependency(link_with: improve_lib, dependencies: [study_dep, traffic_dep])
