conveyor_plant_library = static_library('conveyor_plant',
  'alarm.c', 'asking.c', 'atomics.c', 'carrier.c', 'chart.c', 'choice.c', 'clearance.c',
  'commands.c', 'coupling.c', 'cruise.c', 'downtime.c', 'drive.c', 'entities.c', 'eyes.c', 'redirect.c',
  'forecast.c', 'handover.c', 'interlock.c', 'jam.c', 'leg.c', 'machine.c', 'memory.c', 'merge.c', 'opening.c', 'orders.c',
  'outlet.c', 'planner.c', 'plant.c', 'request.c', 'reserve.c', 'reserve_berths.c', 'reserve_circle.c', 'reserve_lanes.c',
  'reserve_paths.c', 'reserve_zones.c', 'sorter.c', 'sorter_belt.c', 'source.c', 'spacing.c',
  'store_room.c', 'store_stock.c',
  'survey.c', 'ties.c', 'travel.c', 'usage.c', 'waiting.c', 'waits.c', 'ways.c', 'witness.c', 'yielding.c',
  dependencies: [conveyor_layout_dep, motion_dep])

conveyor_plant_dep = declare_dependency(link_with: conveyor_plant_library,
  dependencies: [conveyor_layout_dep, motion_dep])
