conveyor_reader_lib = static_library('conveyor_reader',
  'attachments.c', 'attributes.c', 'calendar.c', 'equipment.c', 'fittings.c', 'flow.c', 'kind.c',
  'rates.c', 'reader.c', 'references.c', 'remote_rules.c', 'roster.c', 'schedule.c', 'settings.c',
  'store_trials.c', 'values.c',
  dependencies: [conveyor_results_dep, conveyor_scene_dep, yaml])

conveyor_reader_dep = declare_dependency(link_with: conveyor_reader_lib,
  dependencies: [conveyor_results_dep, conveyor_scene_dep, yaml])
