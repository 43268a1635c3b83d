conveyor_layout_library = static_library('conveyor_layout',
  'areas.c', 'detours.c', 'draft.c', 'equipment.c', 'journeys.c', 'layout.c', 'links.c', 'names.c', 'obstacles.c',
  'quickest.c', 'sizes.c', 'stages.c', 'values.c',
  dependencies: conveyor_base)

conveyor_layout_dep = declare_dependency(link_with: conveyor_layout_library, dependencies: conveyor_base)
