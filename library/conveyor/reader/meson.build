conveyor_reader_lib = static_library('conveyor_reader',
  'attachments.c', 'attributes.c', 'document.c', 'equipment.c', 'fittings.c', 'flow.c', 'kind.c', 'notes.c', 'rates.c',
  'reader.c', 'references.c', 'results.c', 'roster.c', 'run_summary.c', 'schedule.c', 'settings.c', 'slips.c',
  'remote_rules.c', 'store_trials.c', 'values.c',
  dependencies: [conveyor_plant_dep, conveyor_scene_dep, yaml])

conveyor_reader_dep = declare_dependency(link_with: conveyor_reader_lib,
  dependencies: [conveyor_plant_dep, conveyor_scene_dep, yaml])
