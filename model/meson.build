model_include = include_directories('include')

model_lib = static_library('model',
  'arena.c', 'array.c', 'csv_cell.c', 'csv_sheet.c', 'distribution.c', 'distribution_text.c', 'folders.c',
  'horizon.c', 'model.c', 'name_map.c', 'number_marks.c', 'pool.c', 'problem.c', 'ranking.c',
  'program_channel.c', 'program_child.c', 'program_parent.c', 'run.c', 'setting.c', 'spelling.c', 'summary.c',
  'summary_json.c', 'table_file.c', 'text.c', 'text_file.c', 'trace_csv.c', 'units.c',
  include_directories: [root, model_include],
  dependencies: [devs_dep, jansson, libm, csv])

model_dep = declare_dependency(link_with: model_lib, include_directories: [root, model_include],
  dependencies: [devs_dep, jansson, libm])
